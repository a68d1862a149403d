/** What a harness must be told, and where, to run Belay's hooks. */
import type { Env } from "../../base/env.ts";
import type { JsonFile, JsonPath } from "../config/json.ts";
import type { HookName } from "../event.ts";

/** Where one installation goes. */
export interface SiteFolders {
  /** The user's configuration folder of the harness. */
  config: string;
  /** Absent for an installation that serves all of the user's sessions. */
  project?: string;
}

/** One of the harness's events, and the hook that serves it. */
export interface Subscription {
  event: string;
  hook: HookName;
  /** Patterns for the whole name of each tool that some handler wants. */
  tools?: string[];
  /** The matcher of an event that is about no tool. */
  matcher?: string;
  /** A rule in the harness's own terms. A call that does not fit it starts no hook. */
  condition?: string;
}

export interface HandlerFacts {
  hook: HookName;
  condition?: string;
  command: string;
  timeoutSeconds: number;
  status: string;
}

/** A skill or an agent, before a harness's front matter is put on it. */
export interface Guide {
  name: string;
  description: string;
  body: string;
}

/** Subcommands that the agent may run unasked, and the ways in which the agent may spell Belay. */
export interface Permit {
  /** Spellings for a shell, such as `belay` and `~/.local/bin/belay`. */
  programs: string[];
  /** The same programs by absolute path. */
  paths: string[];
  /** Allowed with any arguments. */
  allowed: string[];
  /** The same for the subcommands that change nothing. */
  reading: string[];
  /** Allowed only with no argument. */
  bare: string[];
}

/** Items for a list in the hooks file, or a file of Belay's own. */
export type PermissionRules = { at: JsonPath; items: string[] } | { path: string; text: string };

export type ProjectFolders = Required<SiteFolders>;

/** Items for a list in one of the harness's files, and a file of Belay's own that they name. */
export interface ListedRules {
  file: JsonFile;
  at: JsonPath;
  items: unknown[];
  ownFile?: { path: string; text: string };
}

/** How a harness is told to run commands unasked in one repository. */
export interface RepositoryRules {
  /** What the harness lets through besides the commands that the rules name, as a sentence for the user. */
  alsoAllows?: string;
  write(site: ProjectFolders, permit: Permit): ListedRules;
  /** Whether its files, as they are, let the commands that run the checks start without a prompt. */
  allowChecks(site: ProjectFolders): boolean;
}

/** A setting that keeps hooks from running. */
export interface Obstacle {
  kind: "switch" | "trust";
  /** `false` where the hooks still run, but something else of Belay's may not. */
  isFatal: boolean;
  what: string;
  remedy: string;
}

/** A handler and where it stands in a hooks file. */
export interface HookEntry {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  handler: unknown;
  /** It runs one of Belay's hooks. */
  isOurs: boolean;
  /** No other handler is in its group. */
  isAlone: boolean;
}

export type TrustState = "trusted" | "untrusted" | "modified" | "disabled";

/** The file in which a harness stores its trust, and the hooks file that this is about. */
export interface TrustFiles {
  trust: string;
  hooks: string;
}

/**
 * For a harness that runs a hook only once the user has trusted it. Trust is stored under a hook's position, so the
 * installer moves no other group. `text` is that of the trust file.
 */
export interface HookTrust {
  file(site: SiteFolders): string;
  stateOf(files: TrustFiles, text: string | undefined, entry: HookEntry): TrustState;
  /** `text` with the entry trusted. */
  grant(files: TrustFiles, text: string, entry: HookEntry): string;
  /** `text` after the hooks file changed: without the state of Belay's removed entries, and with the others' kept. */
  follow(files: TrustFiles, text: string, before: HookEntry[], after: HookEntry[]): string;
  /** How the user trusts hooks in the harness itself, as a clause in the imperative. */
  howToApprove: string;
  /** The remedy for hooks that are trusted but disabled. */
  howToEnable: string;
}

export interface Setup {
  /** The harness's program, whose presence on PATH shows that it is installed. */
  program: string;
  subscriptions: Subscription[];
  hookTrust?: HookTrust;
  /** A running session picks up changed hooks by itself. */
  reloads: boolean;
  /** A linked worktree takes its project configuration from the main checkout. */
  usesMainCheckout: boolean;
  /** The user's configuration folder, spelled as the harness spells it. */
  userFolder(env: Env): string;
  /** Why Belay's hooks may run when no obstacle of trust is found. */
  trustBasis(site: SiteFolders): string;
  hooksFile(site: SiteFolders): JsonFile;
  handler(facts: HandlerFacts): object;
  /** Files that are wholly Belay's, by path. */
  files(site: SiteFolders, guides: { skill: Guide; reviewer: Guide }): Record<string, string>;
  permissionRules(site: SiteFolders, permit: Permit): PermissionRules;
  /** How those rules differ from what the installer's question promises, as a phrase. */
  permissionLimits?: string;
  /** Absent where a sandbox runs commands unasked, and a rule would only take them out of it. */
  repositoryRules?: RepositoryRules;
  /** What would stop the site's hooks in `folder`, or anywhere. Throws a `ConfigError` for a file that does not parse. */
  obstacles(site: SiteFolders, folder: string | undefined, env: Env): Obstacle[];
}
