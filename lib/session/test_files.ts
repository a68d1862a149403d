/** Deleting a failing test makes a suite pass, so the user hears of it. */
import * as z from "zod/mini";
import { lstatOf } from "../base/files.ts";
import { DamagedStateError, Document, type Format } from "../state/document.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import type { Session } from "./session.ts";

const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__)\/|(?:^|[/._-])(?:tests?|specs?)[._-][^/]*$|[a-z]Tests?\.\w+$/;
const TEST_FILES: Format<{ paths: string[] }> = {
  version: 1,
  schema: () => z.object({ paths: z._default(z.array(z.string()), []) }),
};

interface CycleOrGoal {
  id: string;
  root: string;
}

const documentOf = (session: Session, id: string) =>
  new Document(session.project, `cycles/${id}${DOCUMENT_ENDING}`, TEST_FILES);

/** Notes the tests among `files`, with those of the `abandoned` attempt before, so that starting again hides none. */
export async function noteTestFiles(
  session: Session,
  id: string,
  files: Iterable<string>,
  abandoned?: string,
): Promise<void> {
  const earlier = abandoned ? pathsIfReadable(session, abandoned) : [];
  const paths = [...new Set([...earlier, ...files])].filter((path) => TEST_FILE.test(path));
  await documentOf(session, id).update((stored) => void (stored.paths = paths));
}

/** Starting again is the way out of damaged state, so that must not stand in its way. */
function pathsIfReadable(session: Session, id: string): string[] {
  try {
    return documentOf(session, id).readOrEmpty().paths;
  } catch (error) {
    if (error instanceof DamagedStateError) return [];
    throw error;
  }
}

/** Forgets tests that the tree which the work moves to never had. */
export function forgetTestFiles(session: Session, id: string, absent: Set<string>): Promise<void> {
  return documentOf(session, id).update((stored) => {
    stored.paths = stored.paths.filter((path) => !absent.has(path));
  });
}

export function deletedTestFiles(session: Session, { id, root }: CycleOrGoal): string[] {
  return documentOf(session, id).readOrEmpty().paths.filter((path) => !lstatOf(`${root}/${path}`));
}
