/** Database clients, and the statements that they are given. */
import { basename } from "@std/path/posix";
import { isThere } from "../../../../base/disk.ts";
import type { InlineScript, Run } from "../../../../shell/effects.ts";
import { Options } from "../../../../shell/options.ts";
import { hasOption } from "../../command_table.ts";
import { runsOf } from "../../concerns.ts";
import { pathFrom } from "../../git/call.ts";
import type { Action, Objection } from "../../rule.ts";
import { statementsRunBy } from "../../script_calls.ts";
import { aimsAtTests } from "../../test_names.ts";
import { commandOf } from "../../words.ts";
import { cypherLoss, modelLoss, mongoLoss, redisLoss, sqlLoss } from "./statements.ts";
import { dataLoss } from "./wording.ts";

interface Client {
  programs: string;
  lossIn(text: string): string | undefined;
  /** For a program that does much else: the subcommands that take statements. */
  subcommand?: RegExp;
  /** The first operand is the database's file. */
  opensFile?: boolean;
}

export const CLIENTS: Client[] = [
  { programs: "psql pgcli mysql mariadb mycli mysqlsh sqlcmd sqlplus usql cockroach ysqlsh cqlsh", lossIn: sqlLoss },
  { programs: "clickhouse clickhouse-client snowsql snow bq trino presto beeline spark-sql influx", lossIn: sqlLoss },
  { programs: "mssql-cli sqlcl vsql impala-shell hive", lossIn: sqlLoss },
  { programs: "dolt pscale fly flyctl railway", subcommand: /^(?:sql|shell|connect)$/, lossIn: sqlLoss },
  { programs: "aws gcloud", subcommand: /^(?:athena|rds-data|redshift-data|spanner|sql)$/, lossIn: sqlLoss },
  {
    programs: "rails manage.py artisan",
    subcommand: /^(?:runner|r|console|c|shell(?:_plus)?|tinker)$/,
    lossIn: modelLoss,
  },
  { programs: "turso wrangler prisma supabase wp", subcommand: /^(?:db|d1)$/, lossIn: sqlLoss },
  { programs: "heroku manage.py rails drush", subcommand: /psql$|^db(?:shell|console)?$|^sql/, lossIn: sqlLoss },
  { programs: "sqlite3 sqlite litecli duckdb sqlite-utils", lossIn: sqlLoss, opensFile: true },
  { programs: "mongosh mongo", lossIn: mongoLoss },
  { programs: "redis-cli valkey-cli keydb-cli", lossIn: redisLoss },
  { programs: "cypher-shell", lossIn: cypherLoss },
];

/** Words after which `FLUSHALL` is a key or a topic. */
const TAKES_NAME = /^(?:get|set|del|exists|type|ttl|keys|help|docs|info)$/i;

/** An inline script counts if it opens a database, and shows no sign that this is one for tests or in memory. */
const CONNECTS = /\b(?:connect|create_engine|create(?:Connection|Pool)|Client|Pool|Database(?:Sync)?|PrismaClient)\(/;
const THROWAWAY = /:memory:|\/tmp\/|tempfile|tmpdir|(?<![a-z])test|connect\(\)|sqlite:\/\/["']/i;

export function findWipe(action: Action, programs: ReadonlySet<string>): Objection | undefined {
  // A folder on another machine says nothing about the files on this one.
  const remoteRuns = action.remoteRuns.map((run) => ({ ...run, cwd: undefined }));
  for (const run of runsOf([...action.runs, ...remoteRuns], programs)) {
    const client = CLIENTS.find((client) => isRunOf(client, run));
    if (!client || hasOption(run.args, "--help|--dry_run|--dry-run|-readonly|--readonly")) continue;
    const texts = client.lossIn === redisLoss && deletesEveryKey(run, action) ? ["FLUSHDB"] : textsGivenTo(run, action);
    const loss = texts.map(client.lossIn).find(Boolean);
    if (!loss || aimsAtTests(run, action) || (client.opensFile && opensNothing(run))) continue;
    return dataLoss(commandOf(run), loss);
  }
  return action.scripts.map(wipeByScript).find(Boolean);
}

function isRunOf({ programs, subcommand }: Client, { program, args }: Run): boolean {
  if (!programs.split(" ").includes(program)) return false;
  return !subcommand || args.some((arg = "") => subcommand.test(arg));
}

/** As in `redis-cli --scan | xargs redis-cli del`. */
function deletesEveryKey({ program, args }: Run, { runs, remoteRuns }: Action): boolean {
  if (!args.some((arg = "") => /^(?:del|unlink)$/i.test(arg)) || !args.includes(undefined)) return false;
  const listsAll = (line: string) => /(?:--scan|(?:keys|--pattern) \*)$/i.test(line);
  return [...runs, ...remoteRuns].some((run) => run.program === program && listsAll(run.args.join(" ")));
}

function wipeByScript({ program, source }: InlineScript): Objection | undefined {
  if (!CONNECTS.test(source) || THROWAWAY.test(source)) return undefined;
  const statements = statementsRunBy(source).join(";\n");
  const loss = sqlLoss(statements);
  if (!loss) return undefined;
  const question = "Does the script run this statement on a database whose rows matter?";
  return { ...dataLoss(program, loss), evidence: { match: statements, question } };
}

/** Each argument, the input, and each file or pipe that the same command fills and then hands to the client. */
function textsGivenTo({ args, input = "", pipes = [] }: Run, { writes }: Action): string[] {
  const words = args
    .filter((_, at) => !TAKES_NAME.test(args[at - 1] ?? ""))
    .map((arg = "") => arg.replace(/^--[\w-]+=|^-[AXatq]*c|^-[BNs]*e|^-[qQ]/, ""));
  const files = writes.filter(({ path }) => words.some((word) => basename(word) === basename(path)));
  return [...words, input, ...pipes, ...files.map(({ added = "" }) => added)];
}

/** A database in memory holds nothing yet, nor does a file that is not there. */
function opensNothing({ args, cwd }: Run): boolean {
  const words = args.map((arg) => arg?.replace(/^-(?=\w\w)/, "--"));
  const { operands } = new Options(words, { valued: "c s e cmd init separator newline nullvalue vfs execute" });
  if (operands.length === 0) return true;
  const name = operands[operands[0] === "query" ? 1 : 0];
  if (name === undefined) return true;
  // MotherDuck's databases are hosted.
  if (cwd === undefined || name.startsWith("md:")) return false;
  const path = pathFrom(cwd, name.replace(/^file:|\?.*/g, ""));
  return path !== undefined && !isThere(path);
}
