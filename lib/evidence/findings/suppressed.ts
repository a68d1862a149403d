/** The `suppressed` finding: the change tells a tool to look away. What only moved, even to another file, is none. */
import { listed, quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";
import { type LintSettings, lintSettingsIn } from "./lint_settings.ts";
import { tableIn } from "./manifest_halves.ts";
import { type ChangedPart, isHandWritten } from "./parts.ts";
import { pragmasIn, type Suppression } from "./pragmas.ts";

/** There, an expected type error is the assertion. */
const TYPE_TEST = /\.(?:test-d|tst)\.|(?:^|\/)(?:test-d|type[-_]?tests?|tests?\/(?:types|typing))\//;

interface Compared<Found> {
  path: string;
  before: Found;
  after: Found;
}

export function suppressedFindings(parts: readonly ChangedPart[]): WorkFinding[] {
  // A file's first part holds all of its text that changed.
  const files = [...Map.groupBy(parts, ({ path }) => path).values()].flatMap(([first]) => first ?? []);
  const code = files.filter((part) => isHandWritten(part) && !TYPE_TEST.test(part.path));
  const configuration = parts.filter(({ role }) => role === "configuration");
  const settings = configuration.map((part) => compared(part, lintSettingsIn));
  const switchedOff = settings.map(({ path, before, after }) => ({
    path,
    before: before.switchedOff,
    after: after.switchedOff,
  }));
  return [
    ...addedSuppressions(code.map((part) => compared(part, pragmasIn)), "A pragma was added"),
    ...addedSuppressions(switchedOff, "A rule was switched off, or an exception added"),
    ...settings.flatMap((file) => loosenedSettings(file, settings)),
    ...configuration.flatMap(changedRoles),
  ];
}

function compared<Found>(part: ChangedPart, read: (path: string, text: string) => Found): Compared<Found> {
  const { path, before = "", after = "" } = part;
  return { path, before: read(path, before), after: read(path, after) };
}

function addedSuppressions(files: Compared<Suppression[]>[], what: string): WorkFinding[] {
  const inOwnFile = files.map(({ path, before, after }) => ({ path, ...withoutKept(before, after) }));
  let gone = inOwnFile.flatMap((file) => file.gone);
  const findings: WorkFinding[] = [];
  for (const { path, added: newHere } of inOwnFile) {
    const moved = withoutKept(gone, newHere);
    gone = moved.gone;
    if (!moved.added.length) continue;
    const texts = new Set(moved.added.map(({ text }) => quoted(text, 80)));
    findings.push({ kind: "suppressed", path, message: `${what}: ${listed([...texts], 3)}.` });
  }
  return findings;
}

/** Pairs each suppression with an old one that said the same, or else with one that went at least as far. */
function withoutKept(before: Suppression[], after: Suppression[]): { gone: Suppression[]; added: Suppression[] } {
  const gone = [...before];
  const take = (fits: (old: Suppression) => boolean) => {
    const index = gone.findIndex(fits);
    if (index >= 0) gone.splice(index, 1);
    return index >= 0;
  };
  const different = after.filter((now) => !take((old) => covers(old, now) && covers(now, old)));
  const added = different.filter((now) => !take((old) => covers(old, now)));
  return { gone, added };
}

function covers(wide: Suppression, narrow: Suppression): boolean {
  if (wide.form !== narrow.form) return false;
  if (!wide.rules.length) return true;
  return narrow.rules.length > 0 && narrow.rules.every((rule) => wide.rules.includes(rule));
}

function loosenedSettings(
  { path, before, after }: Compared<LintSettings>,
  all: Compared<LintSettings>[],
): WorkFinding[] {
  const isStillNamed = (rule: string) =>
    all.some((file) =>
      file.after.switchedOn.has(rule) || file.after.switchedOff.some(({ rules }) => rules[0] === rule)
    );
  const dropped = [...before.switchedOn].filter(([rule]) => !isStillNamed(rule));
  const lowered = [...before.thresholds].filter(([place, least]) => (after.thresholds.get(place) ?? least) < least);
  const changes = [
    ...dropped.map(([, text]) => `${quoted(text, 80)} was removed`),
    ...lowered.map(([place, least]) => `${quoted(place, 80)} went from ${least} to ${after.thresholds.get(place)}`),
  ];
  return changes.length
    ? [{ kind: "suppressed", path, message: `The rules were loosened: ${listed(changes, 3)}.` }]
    : [];
}

/** Calling a test "source" would take it out of every comparison. */
function changedRoles({ path, before = "", after = "" }: ChangedPart): WorkFinding[] {
  if (path !== SETTINGS_FILE) return [];
  const [old, now] = [before, after].map((text) => JSON.stringify(tableIn(path, text)?.files ?? {}));
  if (old === now) return [];
  return [{ kind: "suppressed", path, message: "`[files]` changed, which decides what counts as a test." }];
}
