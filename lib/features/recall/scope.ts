/** What one caller of the CLI may recall. */
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { realPath } from "../../base/folders.ts";
import { projectRoot } from "../../base/repository.ts";
import type { HarnessName } from "../../harness/names.ts";
import { shellIdentities } from "../../harness/shell_env.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Session } from "../../session/session.ts";
import { exclusionTest } from "./exclusions.ts";
import { repositoryOf } from "./layout.ts";
import type { Admits } from "./reading.ts";

export interface RecallCaller {
  cwd: string;
  env: Env;
  namedSession(): Session | undefined;
}

export interface RecallScope {
  env: Env;
  isAgent: boolean;
  /** The one harness whose history the caller may see, if not all. */
  only?: HarnessName;
  repository: string;
  /** For the whole machine. */
  isVisible: Admits;
  /** For the repository alone, with the memory files that hold everywhere. */
  isHere: Admits;
}

export function scopeOf(caller: RecallCaller): RecallScope {
  const { cwd, env } = caller;
  const { recallProblems: [problem], features, recall } = loadSettings(projectRoot(cwd, env), env);
  if (problem) throw new BelayError(`${problem}. Mend that file first: it may exclude folders from recall.`);
  if (!features.recall) {
    throw new BelayError("Recall is switched off: belay.toml has `recall = false` under [features].");
  }
  const harnesses = shellIdentities(env).map(({ harness }) => harness);
  const isAgent = harnesses.length > 0 || caller.namedSession() !== undefined;
  const only = isAgent && !recall.cross_harness ? ownHarness(harnesses, caller) : undefined;
  const repository = repositoryOf(cwd);
  const isExcluded = recall.exclude.length ? exclusionTest(recall.exclude, repository, env) : undefined;
  const isVisible: Admits = ({ harness, folder }) =>
    (!only || harness === only) && !(folder && isExcluded?.(folder.startsWith(repository) ? realPath(folder) : folder));
  const isHere: Admits = (entry) => (entry.global || entry.repository === repository) && isVisible(entry);
  return { env, isAgent, only, repository, isVisible, isHere };
}

/** The shell decides, so `--session` cannot borrow another harness's view. It only settles a harness within a harness. */
function ownHarness(shells: HarnessName[], caller: RecallCaller): HarnessName {
  const harness = shells.length === 1 ? shells[0] : caller.namedSession()?.record.harness;
  if (harness && (shells.length === 0 || shells.includes(harness))) return harness;
  throw new BelayError("This shell belongs to more than one harness. Name your own session with --session <id>.");
}
