import { anchored } from "../spelled_paths.ts";
import type { Frame } from "./frame.ts";
import { hasWildcard, matcher, unescaped } from "./pattern.ts";
import { type QualifiedPattern, readQualifiers } from "./qualifiers.ts";
import { isKnown, SOME_NAMES, UNKNOWN } from "./unknown.ts";

/** Further matches add nothing to a verdict: the folders that matter come first. */
const MAX_MATCHES = 256;
/** Patterns that mean "everything here", or everything but a few names. */
const EVERYTHING = /^(?:\?*\*+\??|\[[!^]\.\]\*|!\(.*\))$/;

/** The paths that a pattern matches. A part that matches nothing stays as it is, as the paths may not exist yet. */
export function expandGlob(word: string, cwd: string, frame: Frame): string[] {
  const qualified = readQualifiers(word);
  const { pattern } = qualified;
  if (qualified.changesNames) return [UNKNOWN];
  if (!hasWildcard(pattern) || !isKnown(anchored(cwd, pattern))) return [unescaped(pattern)];
  const parts = pattern.replace(/(^|\/)\*\*\/\*$/, "$1*").split("/");
  let paths = [""];
  for (const [index, part] of parts.entries()) {
    const isLast = index === parts.length - 1;
    frame.analysis.budget.spend(paths.length);
    if (hasWildcard(part) && part !== SOME_NAMES) {
      const found = paths.flatMap((prefix) => matchesIn(prefix, part, isLast, qualified, cwd, frame));
      paths = found.length ? found.slice(0, MAX_MATCHES) : paths.map((prefix) => prefix + unescaped(part));
    } else paths = paths.map((prefix) => prefix + unescaped(part));
    if (!isLast) paths = paths.map((path) => `${path}/`);
  }
  return paths;
}

function matchesIn(
  prefix: string,
  part: string,
  isLast: boolean,
  { matchesHidden, only, isSelective }: QualifiedPattern,
  cwd: string,
  frame: Frame,
): string[] {
  const { disk, recorder, budget } = frame.analysis;
  const folder = anchored(cwd, prefix);
  const matches = matcher(part, budget);
  const kind = isLast ? only : "folders";
  const showsHidden = matchesHidden || part[0] === ".";
  const names = disk.list(folder)
    .filter(({ mayBeFolder }) => kind === undefined || mayBeFolder === (kind === "folders"))
    .filter(({ name }) => (showsHidden || name[0] !== ".") && matches(name))
    .slice(0, MAX_MATCHES)
    .map(({ name }) => name);
  if (isLast && !isSelective && EVERYTHING.test(part)) {
    const paths = (names.length ? names : [unescaped(part)]).map((name) => folder + name);
    recorder.list(folder, paths, { conditions: frame.conditions, deep: false });
  }
  return names.map((name) => prefix + name);
}
