import type { Definition } from "./outline.ts";
import { findReferences, type Reference } from "./references.ts";
import type { SourceFile } from "./survey.ts";

export interface Ranked {
  file: SourceFile;
  definition: Definition;
  score: number;
}

const DAMPING = 0.85;
const ROUNDS = 30;
/** With a focus, most of the walk stays within a step of it. */
const FOCUSED_DAMPING = 0.4;
const FOCUS_SHARE = 0.8;
const USERS_SHARE = 0.15;
const HOLDER_SHARE = 0.5;
/** Files that are not what a newcomer should read first. */
const SUPPORTING =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|testdata|fixtures|examples?|bench(?:es|marks?)?)\/|(?:^|\/)test_|[._-](?:test|spec|pb2?|generated)\.\w+$|Tests?\.(?:java|php)$/;

/**
 * All definitions, most important first. Files are ranked by PageRank over the reference graph, and a definition
 * scores by the uses of it, each weighed by the rank of the file that it is in.
 */
export function rank(files: SourceFile[], isFocus: (path: string) => boolean): Ranked[] {
  const references = findReferences(files);
  const focus = files.map(({ path }) => isFocus(path));
  const hasFocus = focus.includes(true);
  const isMain = files.map(({ path }, file) => focus[file] || !SUPPORTING.test(path));
  const starts = hasFocus ? focusedStarts(focus, references) : shares(isMain.map((main) => main ? 1 : 0.1), 1);
  // Without a focus, the root keeps many users worth more than one important user.
  const standing = pageRank(starts, references, hasFocus ? FOCUSED_DAMPING : DAMPING)
    .map((share) => (share * files.length) ** (hasFocus ? 1 : 0.5));

  const used = new Map<Definition, number>();
  for (const { from, definition, weight } of references) {
    used.set(definition, (used.get(definition) ?? 0) + standing[from]! * weight);
  }
  return files.flatMap((file, index) => {
    const own = standing[index]! * (focus[index] ? 2 : 0.05);
    return file.definitions.filter(({ name }) => name).map((definition) => {
      const uses = used.get(definition) ?? 0;
      const holder = file.definitions[definition.parent ?? -1];
      // Without types most calls of a method go unseen, so it shares in the use of its class.
      const inherited = holder && definition.isPublic ? Math.sqrt(uses * (used.get(holder) ?? 0)) * HOLDER_SHARE : 0;
      const score = (uses + inherited + own) * (definition.isPublic ? 1 : 0.4) * (isMain[index] ? 1 : 0.05);
      return { file, definition, score };
    });
  }).sort((a, b) => b.score - a.score);
}

/** The walk starts in the focus, else in a file that uses it, and seldom anywhere else. */
function focusedStarts(focus: boolean[], references: Reference[]): number[] {
  const uses = focus.map(() => 0);
  for (const { from, to, weight } of references) if (focus[to] && !focus[from]) uses[from]! += weight;
  const inFocus = shares(focus.map(Number), FOCUS_SHARE);
  const inUsers = shares(uses, USERS_SHARE);
  return inFocus.map((share, file) => share + inUsers[file]! + (1 - FOCUS_SHARE - USERS_SHARE) / focus.length);
}

/** Splits `whole` in proportion to `weights`. */
function shares(weights: number[], whole: number): number[] {
  const total = sum(weights) || 1;
  return weights.map((weight) => whole * weight / total);
}

function pageRank(starts: number[], references: Reference[], damping: number): number[] {
  const links = references.filter(({ from, to }) => from !== to);
  // Starting from 1 keeps a file's only, doubtful link from taking all of its rank.
  const outgoing = starts.map(() => 1);
  for (const { from, weight } of links) outgoing[from]! += weight;
  let ranks = starts;
  for (let round = 0; round < ROUNDS; round++) {
    const passed = starts.map(() => 0);
    for (const { from, to, weight } of links) passed[to]! += damping * ranks[from]! * weight / outgoing[from]!;
    const rest = 1 - sum(passed);
    ranks = passed.map((share, file) => share + rest * starts[file]!);
  }
  return ranks;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
