/**
 * Is this work done? The last gate of a cycle, the completion of a goal, Stop and `belay check` all ask here, and add
 * only what is their own, such as a review or a criterion.
 */
import { listed, quoted } from "../base/text.ts";

export interface CheckState {
  name: string;
  command: string;
  /** On the present source. `accepted` is a failure that the user accepted. */
  state: "passed" | "accepted" | "failed" | "unrun";
  exitCode?: number;
  receipt?: string;
}

/** What the receipts say about a working tree as it is now. */
export interface CheckStatus {
  /** The hash of the present source. */
  source: string;
  checks: CheckState[];
  /** Why the checks cannot vouch for anything as things stand. */
  obstacles: string[];
  /** What the user should hear about how the checks are declared. */
  notes: string[];
}

export const NO_CHECKS =
  'No check is declared or detected. Declare one in belay.toml: `[checks]`, then `test = "<command>"`.';

/** Every reason why the evidence does not vouch for the present source. With none, the work may be called done. */
export function missingEvidence({ checks, obstacles }: CheckStatus): string[] {
  const missing = [...obstacles];
  for (const { name, command, state, exitCode } of checks) {
    const check = `The check ${quoted(name)} (${quoted(command)})`;
    if (state === "unrun") missing.push(`${check} has not run on the present source yet.`);
    if (state === "failed") missing.push(`${check} failed with exit code ${exitCode}.`);
  }
  return missing;
}

/** What the user should hear about the evidence when work is called done. */
export function evidenceNotes({ checks, notes }: CheckStatus): string[] {
  const accepted = checks.filter(({ state }) => state === "accepted");
  return [...notes, ...accepted.map(({ name }) => `The check ${quoted(name)} still fails; the user accepted that.`)];
}

/** `unseen` are the visual files that were edited since the agent last looked at a page. */
export function missingLooks(unseen: string[]): string[] {
  return sentenceNaming("Look at what these render", unseen);
}

export function unseenNotes(unseen: string[]): string[] {
  return sentenceNaming("Edited, but not looked at since", unseen);
}

/** One sentence that names the items, or none if there are none. */
export function sentenceNaming(what: string, items: string[]): string[] {
  if (!items.length) return [];
  const names = listed(items.map((item) => quoted(item)), 10);
  return [`${what}: ${names}.`];
}
