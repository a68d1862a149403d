/** The guards outside a hook: for the CLI and the MCP guard. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { belayCommand } from "../../base/executable.ts";
import { realPath } from "../../base/folders.ts";
import { lines } from "../../base/text.ts";
import { projectRoot } from "../../base/repository.ts";
import { type Actor, ROOT, type ToolCall } from "../../harness/event.ts";
import type { HarnessName } from "../../harness/names.ts";
import { shellIdentities } from "../../harness/shell_env.ts";
import { loadSettings } from "../../settings/load.ts";
import { type Finding, renderFinding } from "../../runtime/finding.ts";
import { overLimit } from "../../runtime/wording.ts";
import type { Session } from "../../session/session.ts";
import { isEnvironmentOff, isRepositoryOff } from "../../session/switch.ts";
import { LimitError } from "../../shell/limits.ts";
import { actionsOf, shellCall } from "./actions.ts";
import { activeRules, settingsFaults } from "./catalogue.ts";
import { judge, type RuleResults } from "./judge.ts";
import { isCleared } from "./marks.ts";
import type { Action } from "./rule.ts";
import { type GuardContext, guardContextOf } from "./context.ts";
import { ASK_THROUGH_HOOK } from "./wording.ts";

export interface GuardCaller {
  cwd: string;
  env: Env;
  session?: Session;
  harness?: HarnessName;
}

export interface Examination extends RuleResults {
  actions: Action[];
  /** The user has switched the guards off, so the findings stop nothing. */
  isOff: boolean;
}

async function contextFor({ cwd, env, session, harness }: GuardCaller): Promise<GuardContext> {
  const settings = await loadSettings(session?.root() ?? projectRoot(cwd, env), env);
  const [shell] = shellIdentities(env);
  const actor: Actor = shell?.child ? { role: "child", id: shell.child } : ROOT;
  const stated = harness ?? session?.record.harness ?? shell?.harness;
  return guardContextOf({ cwd, env, settings, session, actor, harness: stated, belay: () => belayCommand(env) });
}

/** Judges a call as the hook would. */
export async function examine(call: ToolCall, caller: GuardCaller): Promise<Examination> {
  const context = await contextFor(caller);
  const isOff = !context.settings.features.guards || isSwitchedOff(caller);
  try {
    const actions = await actionsOf(call, context);
    const { findings, failures } = await judge(actions, activeRules(context.settings), context);
    return { actions, findings, failures: [...settingsFaults(context.settings).problems, ...failures], isOff };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { actions: [], findings: [overLimit(error.message)], failures: [], isOff };
  }
}

/** The findings that keep a call from running: blocks, and holds that no hook has put to the user in this turn. */
export function obstacles({ findings, isOff }: Examination, session?: Session): Finding[] {
  const isObstacle = (finding: Finding) =>
    finding.severity === "block" || (finding.severity === "halt-and-report" && !isCleared(session, finding));
  return isOff ? [] : findings.filter(isObstacle);
}

/** Throws a `BelayError` with the finding unless the guards let Belay run this shell command for the agent. */
export async function assertMayRun(command: string, caller: GuardCaller): Promise<void> {
  const found = obstacles(await examine(shellCall(command, caller.cwd), caller), caller.session);
  if (!found.length) return;
  const isHeld = found.every(({ severity }) => severity !== "block");
  throw new BelayError(lines(found.map(renderFinding).join("\n\n"), isHeld && ASK_THROUGH_HOOK));
}

export function isSwitchedOff({ cwd, env, session }: GuardCaller): boolean {
  try {
    if (isEnvironmentOff(env) || session?.record.off) return true;
    return isRepositoryOff(session?.record.launchFolder ?? realPath(cwd), env);
  } catch {
    // A switch that cannot be read leaves the guards on.
    return false;
  }
}
