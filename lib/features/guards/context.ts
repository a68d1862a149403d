import { type Env, folderFrom } from "../../base/env.ts";
import { realPath } from "../../base/folders.ts";
import { once } from "../../base/once.ts";
import { projectRoot } from "../../base/repository.ts";
import { ignoresSpelling } from "../../base/spelling.ts";
import type { Actor } from "../../harness/event.ts";
import type { HarnessName } from "../../harness/names.ts";
import { type ManagedWorktree, managedWorktree } from "../../harness/places.ts";
import { type Cycle, isPlanning } from "../../model/cycle.ts";
import type { Settings } from "../../settings/load.ts";
import type { Session } from "../../session/session.ts";
import { type PathMatcher, pathMatcher } from "./path_patterns.ts";

/** Who makes a call and where. The hooks, the CLI and the MCP guard each know this much. */
export interface Circumstances {
  /** The folder that the agent works in, which need not be the call's own. */
  cwd: string;
  env: Env;
  settings: Settings;
  actor: Actor;
  harness?: HarnessName;
  session?: Session;
  /** How the agent's shell calls Belay. */
  belay(): string;
}

/** All that a rule may know beside the call. It lasts for one call, and its paths have their links resolved. */
export interface GuardContext extends Circumstances {
  home?: string;
  launchFolder: string;
  /** The top of the working tree that the session was launched in. */
  root: string;
  /** The folders in which a harness or Belay looks for this project's configuration. */
  projectFolders: string[];
  paths: PathMatcher;
  /** Whether the project's disk ignores case or Unicode normalisation. */
  ignoresSpelling(): boolean;
  /** The managed worktree that the session lives in. */
  worktree(): ManagedWorktree | undefined;
  /** The open cycle, while its plan has not been cleared for building. */
  plannedCycle(): Cycle | undefined;
}

export function guardContextOf(circumstances: Circumstances): GuardContext {
  const { env, session } = circumstances;
  const cwd = realPath(circumstances.cwd);
  const home = folderFrom(env, "HOME");
  const launchFolder = session?.record.launchFolder ?? cwd;
  const root = session?.root() ?? projectRoot(cwd, env);
  const worktree = once(() => managedWorktree(cwd, env) ?? managedWorktree(launchFolder, env));
  return {
    ...circumstances,
    harness: circumstances.harness ?? session?.record.harness,
    home: home && realPath(home),
    launchFolder,
    root,
    projectFolders: [...new Set([root, launchFolder, worktree()?.root ?? root, worktree()?.mainRoot ?? root])],
    paths: pathMatcher(),
    ignoresSpelling: once(() => ignoresSpelling(root)),
    worktree,
    plannedCycle() {
      const cycle = session?.readableWork()?.cycle;
      return cycle && isPlanning(cycle.phase) ? cycle : undefined;
    },
  };
}
