/** Failures on a mixture that the change does not explain. A copy can fail a plain assertion, as one about its path. */
import type { ChangedPart } from "../findings/parts.ts";
import { codeWordsOf } from "../findings/tokens.ts";
import { newFailures } from "../results/failures.ts";
import { isNamed } from "../results/tests.ts";
import type { TestEdit } from "./assertions.ts";
import type { ResultPair } from "./compare.ts";
import { isEditedTest, isWrittenIn } from "./test_names.ts";

/** The code is the same as in the real tree, or the tests written for the change pass while only others fail. */
export function surprisesOnOldSource({ present, mixed }: ResultPair, parts: ChangedPart[]): boolean {
  const failures = newFailures(mixed, present);
  if (!failures.length) return false;
  if (parts.filter(({ role }) => role === "source").every(keepsItsCode)) return true;
  const edits = parts.filter(({ role }) => role === "test");
  const mayBeEdited = failures.some(({ id, unloaded }) => unloaded || !isNamed(id) || isEditedTest(id, edits));
  return !mayBeEdited && Boolean(mixed.tests?.passed.some((id) => isEditedTest(id, edits)));
}

/** None of the tests that fail stands in a file that the change edited. */
export function surprisesOnOldTests({ present, mixed }: ResultPair, edits: TestEdit[]): boolean {
  const failures = newFailures(mixed, present);
  const holdsFailure = ({ path, before = "" }: TestEdit) =>
    failures.some(({ id, file }) => file === path || isWrittenIn(before, id));
  return failures.length > 0 && !edits.some(holdsFailure);
}

function keepsItsCode({ path, before, after }: ChangedPart): boolean {
  if (before === undefined || after === undefined) return false;
  return codeWordsOf(path, before).join(" ") === codeWordsOf(path, after).join(" ");
}
