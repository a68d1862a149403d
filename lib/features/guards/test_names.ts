/** Whether a command is plainly aimed at something that exists only for tests. */
import { basename } from "@std/path/posix";
import type { Run } from "../../shell/effects.ts";
import type { Action } from "./rule.ts";

const TEST_NAME = /(?:^|[_\-.:=])(?:tests?|testing|test-?db|e2e)\d*(?:$|[_\-.])|:memory:/i;
const LIVE_NAME = /(?:^|[\W_])(?:prod|production|live)(?:$|[\W_])/i;
const CHOOSES_DATABASE = /(?:ENV|ENVIRONMENT|DATABASE|_URL|_URI|DB|DB_NAME|DBSTRING|SETTINGS_MODULE|PROJECT_NAME)$/;
/** Options that name an account, or something to run or load. None says which database is hit. */
const NAMES_OTHER_THING = /^(?:-[Uuac]|--(?:user|username|password|pass|seeder|class|eval|command|execute))(?:=|$)/;

export function isTestName(name: string): boolean {
  // Of a URL or a path only the last part counts, and not the account, the host or the folder.
  const last = basename(name.replace(/\?.*/, ""));
  return TEST_NAME.test(last) && !LIVE_NAME.test(last) && !last.includes("@");
}

/** It goes by the run's arguments and variables, and those of its wrappers, as in `dotenv -e .env.test -- …`. */
export function aimsAtTests(run: Run, action: Action): boolean {
  const wrappers = action.runs.filter((outer) => wraps(outer, run));
  if ([run, ...wrappers].flatMap(namesIn).some(isTestName)) return true;
  return run.args.includes(undefined) && usesOnlyTestVariables(action);
}

function namesIn({ args, env }: Run): string[] {
  const settings = Object.entries(env).filter(([name]) => CHOOSES_DATABASE.test(name)).map(([, value]) => value);
  const words = args.flatMap((arg = "", at) => {
    const isOther = /\s/.test(arg) || NAMES_OTHER_THING.test(arg) || NAMES_OTHER_THING.test(args[at - 1] ?? "");
    const isOtherSetting = /^[A-Z_]+=/.test(arg) && !CHOOSES_DATABASE.test(arg.split("=")[0]!);
    return isOther || isOtherSetting || /^-\w/.test(arg) ? [] : arg;
  });
  return [...settings, ...words];
}

function wraps(outer: Run, inner: Run): boolean {
  const start = outer.args.length - inner.args.length;
  const isNamed = outer.args[start - 1]?.includes(inner.program) ?? false;
  return isNamed && inner.args.every((arg, at) => arg === outer.args[start + at]);
}

/** The value of `$TEST_DATABASE_URL` is unknown, but its name says enough. */
function usesOnlyTestVariables({ call }: Action): boolean {
  const variables = call.kind === "shell" ? call.command.match(/(?<=\$\{?)[A-Za-z]\w*/g) : undefined;
  return variables?.every(isTestName) ?? false;
}
