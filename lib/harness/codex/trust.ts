/** The keys and hashes under which Codex stores the user's trust in a hook, in `config.toml`. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { join } from "@std/path/posix";
import { parseToml } from "../config/toml.ts";
import { setToml, unsetToml } from "../config/toml_edit.ts";
import type { HookEntry, HookTrust } from "../parts/setup.ts";
import { dig } from "../payload.ts";

const IGNORES_MATCHER = ["UserPromptSubmit", "Stop"];
const TAKES_CONTEXT = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];
const DEFAULT_CONTEXT_LIMIT = 2500;
const STATE_KEYS = ["trusted_hash", "enabled"];

export const hookTrust: HookTrust = {
  howToApprove: 'Approve them when it starts ("Hooks need review")',
  howToEnable: "Remove enabled = false from their [hooks.state] tables.",

  file: ({ config }) => join(config, "config.toml"),

  stateOf(files, text, entry) {
    const state = dig(parseToml(files.trust, text), ...trustTable(files.hooks, entry));
    const hash = dig(state, "trusted_hash");
    if (!hash) return "untrusted";
    if (hash !== trustHash(entry)) return "modified";
    return dig(state, "enabled") === false ? "disabled" : "trusted";
  },

  grant(files, text, entry) {
    return setToml(files.trust, text, trustTable(files.hooks, entry), "trusted_hash", trustHash(entry));
  },

  follow(files, original, before, after) {
    const tableOf = (entry: HookEntry) => trustTable(files.hooks, entry);
    const keyOf = (entry: HookEntry) => tableOf(entry).at(-1);
    const remaining = new Set(after.filter(({ isOurs }) => isOurs).map(keyOf));
    const removed = before.filter((entry) => entry.isOurs && !remaining.has(keyOf(entry)));
    // A handler moves up when Belay's entry leaves a group that the two shared.
    const othersAfter = after.filter(({ isOurs }) => !isOurs);
    const moves = before.filter(({ isOurs }) => !isOurs)
      .map((from, position) => ({ from, to: othersAfter[position]! }))
      .filter(({ from, to }) => from.index !== to.index);

    const settings = parseToml(files.trust, original);
    const vacated = [...removed, ...moves.map(({ from }) => from)];
    let text = original;
    for (const entry of vacated.reverse()) {
      for (const key of STATE_KEYS) text = unsetToml(files.trust, text, tableOf(entry), key);
    }
    for (const { from, to } of moves) {
      for (const key of STATE_KEYS) {
        const value = dig(settings, ...tableOf(from), key);
        if (typeof value !== "string" && typeof value !== "boolean") continue;
        text = setToml(files.trust, text, tableOf(to), key, value);
      }
    }
    return text;
  },
};

/** The path in `config.toml` of the table that holds a handler's `trusted_hash` and `enabled`. */
export function trustTable(hooksFile: string, { event, group, index }: HookEntry): string[] {
  return ["hooks", "state", `${hooksFile}:${snakeCase(event)}:${group}:${index}`];
}

/** Codex hashes compact JSON with sorted keys, so the keys below are in order. */
export function trustHash({ event, matcher, handler }: HookEntry): string {
  const field = (key: string) => dig(handler, key) ?? undefined;
  const limit = field("additionalContextLimit");
  const seconds = Math.max(Number(field("timeout") ?? (event === "SessionEnd" ? 1 : 600)), 1);
  const definition = {
    event_name: snakeCase(event),
    hooks: [{
      additionalContextLimit: TAKES_CONTEXT.includes(event) && limit !== DEFAULT_CONTEXT_LIMIT ? limit : undefined,
      async: field("async") ?? false,
      command: field("command"),
      onFailure: field("onFailure"),
      statusMessage: field("statusMessage"),
      timeout: event === "SessionEnd" ? Math.min(seconds, 3) : seconds,
      type: "command",
    }],
    matcher: IGNORES_MATCHER.includes(event) ? undefined : matcher,
  };
  return `sha256:${sha256Hex(JSON.stringify(definition))}`;
}

function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}

function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}
