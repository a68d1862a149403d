/** The keys and hashes under which Codex stores the user's trust in a hook, in `config.toml`. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { dig } from "../payload.ts";

const IGNORES_MATCHER = ["UserPromptSubmit", "Stop"];
const TAKES_CONTEXT = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];
const DEFAULT_CONTEXT_LIMIT = 2500;

/** A handler and where it stands in a hooks file. */
export interface Placed {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  handler: unknown;
}

/** The path in `config.toml` of the table that holds a handler's `trusted_hash` and `enabled`. */
export function trustTable(hooksFile: string, { event, group, index }: Placed): string[] {
  return ["hooks", "state", `${hooksFile}:${snakeCase(event)}:${group}:${index}`];
}

/** Codex hashes compact JSON with sorted keys, so the keys below are in order. */
export function trustHash({ event, matcher, handler }: Placed): string {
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
