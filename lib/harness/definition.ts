/** All that Belay knows about one harness. Each harness's `mod.ts` fills this in. */
import type { Env } from "../base/env.ts";
import type { Adapter, Guest } from "./parts/adapter.ts";
import type { Borrower } from "./parts/borrower.ts";
import type { HookRules } from "./parts/contract.ts";
import type { Delegation } from "./parts/delegation.ts";
import type { History } from "./parts/history.ts";
import type { Places } from "./parts/places.ts";
import type { Scheduler } from "./parts/scheduler.ts";
import type { Setup } from "./parts/setup.ts";
import type { Signals } from "./parts/signals.ts";

export interface HarnessDefinition<Name extends string> extends Adapter {
  /** Its value for `--harness`, which is also stored in session records. */
  name: Name;
  /** What its makers call it. */
  title: string;
  /** Its value for `COC_RUNTIME`, a convention of other hook sets. */
  runtimeName: string;

  /** It has a permission prompt that a hook can raise and that never hangs. */
  canAsk: boolean;
  /** Which agents' commands see the session id. For the others, Belay's commands are rewritten to carry it. */
  exportsSessionTo: "all" | "root" | "none";
  /** Its file tools read and write files that git ignores, such as the plan. */
  opensIgnoredFiles: boolean;
  /** A process that a command leaves behind lives on. */
  keepsDetachedChildren: boolean;
  /** How to start a reviewer there, as a phrase that follows "Start". */
  reviewer: string;

  /** For a harness that also runs the hooks that were registered for another. */
  guest?: Guest;
  places: Places;
  delegation: Delegation;
  signals: Signals;
  /** Absent where the agent cannot schedule jobs. */
  scheduler?: Scheduler;
  /** The TOML file with its feature flags, if it has any. */
  flagFile?(env: Env): string;
  /** The programs that run its hooks, and that Belay does not support. */
  borrowers?: Borrower[];
  /** If this process is in a sandbox that confines hooks too: how the user lets them write the home store. */
  sandboxRemedy?(env: Env): string | undefined;
  /** What the variables of the agent's shell say, or `undefined` if this harness did not set them. */
  readShell(env: Env): ShellFacts | undefined;

  // Hooks start on every tool call and need none of these three, so they are loaded on demand.
  /** For the auditor and the doctor. */
  loadContract(): Promise<{ contract: HookRules }>;
  /** For recall. */
  loadHistory(): Promise<{ history: History }>;
  /** For the installer and the doctor. */
  loadSetup(): Promise<{ setup: Setup }>;
}

export interface ShellFacts {
  session?: string;
  /** The variable that gave `session`. */
  variable?: string;
  /** Set only where the environment shows that the command is a subagent's. */
  child?: string;
  sandboxed: boolean;
}
