/** What a text in a database's language would lose, as a clause such as "drops the table orders". */
import { quoted } from "../../../../base/text.ts";
import { isTestName } from "../../test_names.ts";

/** Strings, comments, and a client's own commands such as `\connect` and `.mode`. None needs its end. */
const NOT_SQL = /'[^']*'?|"[^"]*"?|--.*|\/\*[^]*?(?:\*\/|$)|^[ \t]*(?:[\\.#].*|go[ \t]*$)/gim;
const BLOCK_START = /^(?:do \$\w*\$ )?begin (?=drop|truncate|delete|alter)/i;
const ALWAYS_TRUE = String.raw`where \(?(?:true|1|1 ?= ?1|id ?>=? ?0|id is not null)\)?`;

/** Each pattern captures the names of what is lost. */
const SQL_LOSSES: [effect: string, pattern: RegExp][] = [
  ["drops the database", /^drop (?:database|keyspace) (?:if exists )?(\S+)/i],
  ["drops the schema", /^drop schema (?:if exists )?(\S+)/i],
  ["drops the table", /^drop (?:table|measurement) (?:if exists )?(\S+)/i],
  ["drops all that is owned by", /^drop owned by (\S+)/i],
  [
    "drops data from the table",
    /^alter table (?:if exists )?(?:only )?(\S+) .*\b(?:drop|truncate) (?:column|partition)/i,
  ],
  // The word COLUMN may be left out.
  [
    "drops data from the table",
    /^alter table (?:if exists )?(?:only )?(\S+) drop (?:if exists )?\w+(?: cascade)?(?:,|$)/i,
  ],
  ["empties the table", /^with \w+ as \( ?delete from (\S+) returning /i],
  ["empties the table", /^truncate (?:table )?(?:if exists )?(?:only )?(\S+)/i],
  [
    "empties the table",
    new RegExp(
      String.raw`^delete (?:from )?(?:only )?(\S+)(?: (?:as )?\w+)?(?: ${ALWAYS_TRUE})?(?: returning .*)?$`,
      "i",
    ),
  ],
];

export function sqlLoss(text: string): string | undefined {
  const statements = statementsIn(text);
  const made = new Set<string>();
  const lastRollback = statements.findLastIndex((statement) => /^rollback(?: work| transaction)?$/i.test(statement));
  const lastCommit = statements.findLastIndex((statement) => /^(?:commit|end)\b/i.test(statement));
  let isInTransaction = false;
  for (const [at, statement] of statements.entries()) {
    isInTransaction ||= /^(?:begin|start transaction)\b/i.test(statement);
    if (isInTransaction && at > lastCommit && at < lastRollback) continue;
    const created = /^create (?:temp |temporary )?(?:table|schema|database) (?!if )([^\s(]+)/i.exec(statement)?.[1];
    if (created) made.add(created);
    const isPrecious = (name: string) => !made.has(name) && !name.includes("…") && !isTestName(name);
    for (const [effect, pattern] of SQL_LOSSES) {
      const lost = pattern.exec(statement)?.[1]?.split(",").find(isPrecious);
      if (lost) return `${effect} ${quoted(lost, 80)}`;
    }
  }
}

function statementsIn(text: string): string[] {
  // A name in double quotes stays, as `"User"` is a table.
  const bare = text.replace(NOT_SQL, (part) => {
    if (/^"[\w.…-]+"$/.test(part)) return part.slice(1, -1);
    if (/^['"]/.test(part)) return "''";
    return /^(?:--|\/\*)/.test(part) ? " " : ";";
  });
  return bare.replace(/[`[\]]/g, "").replace(/\s+/g, " ").replace(/ ?, ?/g, ",").split(";")
    .map((statement) => statement.trim().replace(BLOCK_START, ""));
}

export function mongoLoss(text: string): string | undefined {
  const code = text.replace(/(["'])(?:(?!\1).)*\1/g, (string) => /[\s(]/.test(string) ? "''" : string);
  const chosen = /(?:getSiblingDB\(["']|^use )([\w…-]+)/m.exec(code)?.[1];
  if (chosen && (chosen.includes("…") || isTestName(chosen))) return undefined;
  if (/\.dropDatabase\(|\{\s*dropDatabase\s*:/.test(code)) return "drops a database";
  if (/(?<!…)\.drop\(/.test(code)) return "drops a collection";
  if (/(?<!…)\.(?:deleteMany|remove)\(\s*(?:\{\s*\}\s*)?[,)]/.test(code)) return "empties a collection";
}

export function redisLoss(text: string): string | undefined {
  return /^[ \t]*flush(?:all|db)(?: a?sync)?\s*$/im.test(text) ? "empties a database" : undefined;
}

/** A whole model's rows, in Active Record, Django, Eloquent and their like. */
export function modelLoss(text: string): string | undefined {
  const emptiesModel =
    /\b[A-Z]\w*(?:\.(?:all\.|unscoped\.)?(?:delete|destroy)_all\b|\.objects\.all\(\)\.delete\(|::(?:truncate|query\(\)->delete)\()/;
  const emptiesTable = /\bDB::table\([^)]*\)->(?:truncate|delete)\(\)|\bSchema::drop\w*\(/;
  return emptiesModel.test(text) || emptiesTable.test(text) ? "empties a table" : undefined;
}

export function cypherLoss(text: string): string | undefined {
  return /\bmatch \(\w+\)\s+(?:detach )?delete\b/i.test(text) ? "empties a database" : sqlLoss(text);
}
