import { BelayError, UsageError } from "../../base/errors.ts";
import { listed, quoted, untrusted } from "../../base/text.ts";
import type { Progress } from "../../features/recall/refresh.ts";
import { progressText } from "../../features/recall/report.ts";
import type { RecallScope } from "../../features/recall/scope.ts";
import type { CommandContext } from "../command.ts";

/** Less than this is indexed before anyone wonders. */
const QUIET_FILES = 20;
const QUIET_BYTES = 20e6;

/** Reports the start of indexing, then once a second, then its end. It goes to stderr, so that results can be piped. */
export function progressReporter({ always = false } = {}): (progress: Progress) => void {
  let shownAt = 0;
  return (progress) => {
    if (!always && progress.totalFiles < QUIET_FILES && progress.totalBytes < QUIET_BYTES) return;
    if (Date.now() - shownAt < 1000 && progress.files < progress.totalFiles) return;
    shownAt = Date.now();
    console.error(progressText(progress));
  };
}

/** An agent gets recalled text marked as data; a person gets it as it is. */
export function framed(text: string, { isAgent }: RecallScope): string {
  return isAgent ? untrusted("past sessions", text) : text;
}

export function countOption(context: CommandContext, name: string, fallback: number): number {
  const given = context.option(name);
  if (given === undefined) return fallback;
  if (!/^[1-9]\d{0,2}$/.test(given)) {
    throw new UsageError(`--${name} takes a number from 1 to 999, not ${quoted(given)}.`);
  }
  return Number(given);
}

/** The id that `given` is, or is the start of. */
export function completeId(given: string, ids: string[]): string {
  const matches = [...new Set(ids.includes(given) ? [given] : ids.filter((id) => given && id.startsWith(given)))];
  if (matches.length > 1) throw new BelayError(`Several ids start with ${quoted(given)}: ${listed(matches)}.`);
  if (!matches[0]) throw new BelayError(`Recall has no session or memory file with the id ${quoted(given)}.`);
  return matches[0];
}
