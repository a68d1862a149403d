/** The terms in which each harness's `contract.ts` states its facts. */
import type { HookName } from "../event.ts";

export interface EventFacts {
  /** The same moment in neutral terms, which pairs the names that harnesses give it. */
  hook?: HookName;
  /** It fires for every tool call, prompt or model request, while the agent waits. */
  hot?: boolean;
  /** What a matcher is tried on: the tool's name, or one of these values. Absent where it is ignored or open-ended. */
  subjects?: "tools" | readonly string[];
  /** The matcher is compared as one whole string. */
  exactMatcher?: boolean;
  defaultTimeoutMs?: number;
  /** A longer timeout is cut to this. */
  maxTimeoutMs?: number;
  /** A key that keeps a handler of this event from ever running. */
  deadWith?: string;
  /** No exit status refuses anything at this event. */
  cannotBlock?: boolean;
  /** A hook that fails refuses, so exit status 1 does too. */
  failsClosed?: boolean;
  /** What becomes of stdout that is not JSON, where the model does not get it. */
  plainText?: "ignored" | "fails";
  /** The harness ends the turn after this many blocks, whatever the agent does between them. */
  maxBlocks?: number;
}

/** A part of a hook's JSON output that a harness does not obey. */
export interface IgnoredShape {
  /** A dotted path from the top of the output. A final `*` stands for any key but those of `except`. */
  field: string;
  except?: readonly string[];
  /** Only with this value. */
  value?: string | boolean;
  /** Only on these events. */
  events?: readonly string[];
  /** Only in an output without any of these fields. */
  without?: readonly string[];
  /** What the hook wanted fails to happen, as opposed to a harmless extra being dropped. */
  breaks: boolean;
  /** What the harness does, as a phrase that follows its name. */
  effect: string;
  fix: string;
}

export type JsonType = "object" | "array" | "string" | "number" | "boolean";

/** How a harness loads hooks, runs them and reads their output. */
export interface HookRules {
  /** The files that hold hooks, in the harness's folder of a home. `*` stands for any part of a file's name. */
  configs: readonly string[];
  /** Those in its folder of a project, where they differ. */
  projectConfigs?: readonly string[];
  plugin: {
    manifest: string;
    /** Loaded when the manifest names no hooks, and with `alwaysLoadsDefault` also when it does. */
    defaultHooks: string;
    alwaysLoadsDefault: boolean;
    manifestIsOptional?: boolean;
    /** The variables that hold the plugin's folder, the usual one first, and the others that only plugins get. */
    rootVariables: readonly string[];
    variables: readonly string[];
  };

  acceptsComments: boolean;
  acceptsByteOrderMark: boolean;
  /** Otherwise the last of two equal keys wins. */
  rejectsRepeatedKeys: boolean;
  /** The only keys that a JSON config may have at its top, where that is limited. */
  topLevelKeys?: readonly string[];
  /** Settings beside the hooks that drop the file when they have another type. */
  settingTypes?: Record<string, JsonType>;
  /** Keys under `hooks` that are no events. */
  reservedKeys: readonly string[];
  handlerTypes: readonly string[];
  /**
   * For a harness where a handler may stand in place of a group: the type of one that states none, and the keys that
   * can give its command or timeout, of which the first that is present counts.
   */
  shorthand?: { type: string; keys: Record<string, readonly string[]> };
  /** A handler's optional keys, other than its timeout, that make it malformed when they have another type. */
  optionTypes?: Record<string, JsonType>;
  /** The events under which one malformed entry drops the whole file. */
  strictEvents: "all" | readonly string[];
  /** A group without `hooks` is not malformed, only empty. */
  groupsMayBeBare?: boolean;
  events: Record<string, EventFacts>;
  timeout: { unitMs: number; defaultMs: number; whole: boolean };

  /** A matcher of this form is a list of exact names. Any other is an unanchored regular expression. */
  nameList?: RegExp;
  lookAround: boolean;
  /** The names that a matcher can hit, aliases included. MCP tools have the form `mcp`, and start with `mcpPrefix`. */
  tools: {
    shell: readonly string[];
    edit: readonly string[];
    others: readonly string[];
    mcp: RegExp;
    mcpPrefix: string;
  };

  /** The variables that hold the project's folder, the usual one first, and the others that every hook gets. */
  projectVariables: readonly string[];
  variables: readonly string[];
  /** Where an `env` table adds variables of the user's own. */
  envIn?: "config" | "handler";
  /** How a command names the project's folder, between double quotes. */
  projectFolder: string;
  /** When a project's hook runs in another folder than the project's, as a phrase that follows the harness's name. */
  cwdDrift?: string;
  /** The key with which a handler names the folder that it runs in, from the project's. */
  cwdKey?: string;
  /** Without braces, a project variable is replaced by an already quoted path before the shell sees it. */
  quotesBareVariables: boolean;
  /** A handler with `args` runs without a shell. */
  hasExecForm: boolean;

  /** Whether exit status 2 refuses without a reason, and what on stdout serves as one besides stderr. */
  refusal: { needsReason: boolean; stdout: "nothing" | "json" | "anything" };
  /** `hookSpecificOutput` must carry the event's name. */
  namesEventInOutput: boolean;
  ignoredShapes: readonly IgnoredShape[];
}

/** Events of which nothing is known but their names. */
export function namedEvents(names: string): Record<string, EventFacts> {
  return Object.fromEntries(words(names).map((name) => [name, {}]));
}

export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
