/** The literal arguments of an inline script's calls. It reads text, not meaning, so what it finds never blocks. */
import { shellWord } from "../../base/text.ts";
import type { InlineScript } from "../../shell/effects.ts";
import { destinationOf } from "../../shell/links.ts";
import { anchored } from "../../shell/spelled_paths.ts";
import type { Delegated } from "./own_calls.ts";

const STRING = String.raw`(?:"[^"\\\n]{1,400}"|'[^'\\\n]{1,400}')`;
const PATH = String.raw`(?:(?:pathlib\.)?Path\(${STRING}\)|${STRING})`;
/** A literal, or a name that may stand for one. */
const TARGET = String.raw`(${PATH}|\b\w{1,40})`;

const WRITES = [
  String.raw`\bopen\(${TARGET},\s*(?:mode=)?["'][wax]`,
  String.raw`${TARGET}\.write_(?:text|bytes)\(`,
  String.raw`\b(?:(?:write|append)(?:Text)?File(?:Sync)?|(?:File|Bun)\.write)\(${TARGET},`,
];
/** A literal path, which may start at the home folder. */
const PLACE = String
  .raw`((?:(?:os\.path\.expanduser|File\.expand_path|(?:pathlib\.)?Path)\(${STRING}\)(?:\.expanduser\(\))?|${STRING}))`;
/** Calls that destroy a file, by the shell command that does the same. */
const DESTROYS = {
  "rm -rf --": [
    String.raw`\b(?:rmtree|rm_rf|rm_r|(?:rm|remove)Sync|(?:fs|promises)\.rm|Deno\.remove)\(\s*${PLACE}\s*[,)]`,
  ],
  "rm -f --": [
    String.raw`\b(?:os\.remove|unlink(?:Sync)?|File\.delete|FileUtils\.rm(?:_f)?)[( ]\s*${PLACE}\s*(?:[,);]|$)`,
    String.raw`${PLACE}\.unlink\(`,
  ],
};
const OVERWRITES = [
  String.raw`\bopen\(${PLACE},\s*(?:mode=)?["']wb?["']`,
  String.raw`${PLACE}\.write_(?:text|bytes)\(`,
  String.raw`\b(?:write(?:Text)?File(?:Sync)?|(?:File|Bun)\.write)\(${PLACE},`,
];
const RUNS = String.raw`\b(?:os\.(?:system|popen)|subprocess\.\w+|execSync|system)\(\s*` +
  String.raw`(${STRING}|\[\s*(?:${STRING}[,\s]*){1,40}\])\s*(?=[,)](?![^\n;]{0,200}cwd))`;
const FROM_HOME =
  /(?:(?:pathlib\.)?Path\.home\(\)|os\.homedir\(\)|process\.env\.HOME) ?[/+] ?(["'])\/?([^"'\n]{1,400})\1/g;
const QUERIES = String.raw`\.(?:exec|execute|executescript|query|\$executeRawUnsafe)\(\s*(?:text\()?(${STRING})\s*[,)]`;
/** Strings and comments, in which a call is only mentioned. None needs its end, so the source is read in one pass. */
const MENTIONS = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?|(?:#|\/\/).*/;
const QUESTION = "Does the script run this command, or only mention it?";
const MAX_CALLS = 20;

/** The files that the scripts open for writing. */
export function filesWrittenBy(scripts: InlineScript[]): string[] {
  return scripts.flatMap(({ source, cwd }) => {
    if (!cwd || source.includes("chdir")) return [];
    return WRITES.flatMap((call) => matchesOf(call, source))
      .flatMap(([, target = ""]) => stringsIn(/^\w+$/.test(target) ? valueOf(target, source) : target))
      .filter((path) => !/^[~…]/.test(path))
      .map((path) => destinationOf(anchored(cwd, path)));
  });
}

/** The commands that the scripts start in their own folder, and those that their deletes amount to. */
export function commandsRunBy(scripts: InlineScript[]): Delegated[] {
  return scripts.flatMap(({ source, cwd }) => {
    if (!cwd || source.includes("chdir")) return [];
    return matchesOf(RUNS, source)
      .map(([, given = ""]) => (given.startsWith("[") ? stringsIn(given).map(shellWord) : stringsIn(given)).join(" "))
      .concat(destructionsIn(source))
      .filter((command) => !command.includes("…"))
      .map((command) => ({ command, cwd, quotation: { match: command, question: QUESTION } }));
  });
}

/** The literal statements that a script hands to a database's driver. */
export function statementsRunBy(source: string): string[] {
  return matchesOf(QUERIES, source).flatMap(([, literal = ""]) => stringsIn(literal));
}

/** The source with `Path.home() / "a"` and its like written as a path that expands `"~/a"`. */
export function withHomeSpelt(source: string): string {
  return source.replace(FROM_HOME, "os.path.expanduser($1~/$2$1)");
}

function destructionsIn(script: string): string[] {
  const source = withHomeSpelt(script);
  // A script that reads a file before it writes one is most likely editing it.
  const overwrites = /read|load/i.test(source) ? [] : OVERWRITES;
  return Object.entries({ ...DESTROYS, "truncate -s 0 --": overwrites }).flatMap(([command, calls]) =>
    calls.flatMap((call) => matchesOf(call, source)).map(([, place = ""]) => `${command} ${wordFor(place)}`)
  );
}

function wordFor(place: string): string {
  const [path = ""] = stringsIn(place);
  return place.includes("expand") && path.startsWith("~/") ? `~/${shellWord(path.slice(2))}` : shellWord(path);
}

/** The literal that a name is given, if it is given only one value. */
function valueOf(name: string, source: string): string {
  const given = matchesOf(String.raw`\b${name} ?=(?!=) ?(?:(${PATH})(?= ?(?:[;\n]|$)))?`, source);
  return given.length === 1 ? given[0]?.[1] ?? "" : "";
}

function stringsIn(text: string): string[] {
  return [...text.matchAll(new RegExp(STRING, "g"))].map(([literal]) => literal.slice(1, -1));
}

function matchesOf(pattern: string, source: string): RegExpMatchArray[] {
  const matches = source.matchAll(new RegExp(`${pattern}|(?<mention>${MENTIONS.source})`, "g"));
  return [...matches].filter(({ groups }) => groups?.mention === undefined).slice(0, MAX_CALLS);
}
