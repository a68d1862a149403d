import { quoted } from "../../base/text.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import type { ManagedWorktree } from "../../harness/places.ts";

export function tiedToWorktree({ harness, root }: ManagedWorktree): string {
  return `This session is tied to the folder ${quoted(root)}, a worktree that ${HARNESS_TITLES[harness]} manages. ` +
    "Its branch, its folder and the thread title are separate names. Leave the folder where it is.";
}

export const RENAME_IN_PLACE =
  "This session is tied to its worktree's folder: never move, delete or recreate that folder. The thread title is " +
  "the user's to change, in the harness. Rename the branch in place: `git branch -m <name>`, or " +
  "`git switch -c <name>` if HEAD is detached.";

export interface ProviderStatus {
  running: boolean;
  provider?: string;
  port?: number;
}

export function providerStatus({ running, provider, port }: ProviderStatus): string {
  return `Provider bridge (ocx): the proxy is ${running ? "running" : "not running"}, ` +
    `default provider ${provider ? quoted(provider, 60) : "unknown"}, port ${port ?? "unknown"}.`;
}

export function providerError(why: string): string {
  return `Provider bridge (ocx): status unknown, as \`ocx status --json\` ${why}.`;
}
