/** What each harness must be told, and where, to run Belay's hooks. */
import type { Env } from "../base/env.ts";
import { registration as claude } from "./claude/registration.ts";
import { registration as codex } from "./codex/registration.ts";
import type { JsonFile, JsonPath } from "./config/json.ts";
import type { HookName } from "./event.ts";
import { registration as gemini } from "./gemini/registration.ts";
import type { HarnessName } from "./names.ts";

/** One installation: for all of a user's sessions in a harness, or for those in one project. */
export interface Site {
  harness: HarnessName;
  /** The user's configuration folder of that harness. */
  config: string;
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
}

export interface HandlerFacts {
  hook: HookName;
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

/** Subcommands that run no project code, and the ways in which the agent may spell Belay. */
export interface Permit {
  /** Spellings for a shell, such as `belay` and `~/.local/bin/belay`. */
  programs: string[];
  /** The same programs by absolute path. */
  paths: string[];
  reading: string[];
  writing: string[];
  /** Allowed only with no argument. */
  bare: string[];
}

/** Items for a list in the hooks file, or a file of Belay's own. */
export type PermissionRules = { at: JsonPath; items: string[] } | { path: string; text: string };

/** A setting that keeps hooks from running. */
export interface Obstacle {
  kind: "switch" | "trust";
  /** `false` where the hooks still run, but something else of Belay's may not. */
  isFatal: boolean;
  what: string;
  remedy: string;
}

export interface Registration {
  /** The harness's program, whose presence on PATH shows that it is installed. */
  program: string;
  subscriptions: Subscription[];
  /** A hook's trust is stored under its position, so that no other hook may move. */
  trustsByPosition: boolean;
  /** A running session picks up changed hooks by itself. */
  reloads: boolean;
  /** A linked worktree takes its project configuration from the main checkout. */
  usesMainCheckout: boolean;
  /** The user's configuration folder, spelled as the harness spells it. */
  userFolder(env: Env): string;
  /** Why Belay's hooks may run when no obstacle of trust is found. */
  trustBasis(site: Site): string;
  hooksFile(site: Site): JsonFile;
  handler(facts: HandlerFacts): object;
  /** Files that are wholly Belay's, by path. */
  ownFiles(site: Site, guides: { skill: Guide; reviewer: Guide }): Record<string, string>;
  permissionRules(site: Site, permit: Permit): PermissionRules;
  /** What would stop the site's hooks in `folder`, or anywhere. Throws a `ConfigError` for a file that does not parse. */
  obstacles(site: Site, folder?: string): Obstacle[];
}

export const REGISTRATIONS: Record<HarnessName, Registration> = { claude, codex, gemini };

export function matcherOf({ tools, matcher }: Subscription): string | undefined {
  return tools ? `^(${tools.join("|")})$` : matcher;
}
