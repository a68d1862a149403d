/**
 * What the files in a project's `.belay/` are called. Formatters and linters pick their files by ending, and many read
 * no nested `.gitignore`, so nothing there ends in `.json` or `.md`. No ending at all would not do either: Prettier
 * and shfmt then go by the first line, which in a job's log can be anything.
 */

/** The ending of a document, which holds JSON. */
export const DOCUMENT_ENDING = ".state";

/** The ending of a plan, which holds Markdown. */
export const PLAN_ENDING = ".plan";

export function planName(cycleId: string): string {
  return `plans/${cycleId}${PLAN_ENDING}`;
}

const OWN_NAMES = [
  /^sessions\/[\w-]+\/(?:(?:work|parcel)\.state|hand-over\.lock)$/,
  /^(?:cycles|records)\/[0-9a-f]{8}\.state$/,
  /^plans\/(?:[0-9a-f]{8}\.plan|\.lock)$/,
  /^receipts\/[0-9a-z]+-[0-9a-f]{8}\.(?:state|\d+\.log)$/,
  /^(?:trees|judgements|maps)\/[\w-]*-[0-9a-f]{16}\.state$/,
  /^jobs\/(?:jobs\.state|[0-9a-f]{8}\.(?:lock|log|log\.old|cancel))$/,
  /^source\/[\w-]*-[0-9a-f]{16}\//,
  /^baselines\/(?:pruned\.state$|[\w-]*-[0-9a-f]{16}\/)/,
  /^mixtures\/[0-9a-f]{16}\.state$/,
  /^(?:open-runs|place)\.state$/,
];

/** Whether Belay gives this name, relative to `.belay/`, to a file. */
export function isOwnName(name: string): boolean {
  return OWN_NAMES.some((pattern) => pattern.test(name));
}
