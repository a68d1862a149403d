/** Deleting a failing test makes a suite pass, so the user hears of it. */
import * as v from "valibot";
import { entriesOf, lstatOf, removeIfPresent } from "../base/files.ts";
import type { Cycle } from "../model/cycle.ts";
import type { Session } from "../session/session.ts";
import { Document, type Format } from "../state/document.ts";
import { list, text } from "../state/schema.ts";

const TEST_FILE = /(?:^|\/)(?:tests?|specs?|__tests__)\/|(?:^|[/._-])(?:tests?|specs?)[._-][^/]*$|[a-z]Tests?\.\w+$/;
const TEST_FILES: Format<{ paths: string[] }> = { version: 1, schema: () => v.object({ paths: list(text) }) };
const KEPT_MS = 90 * 86_400_000;

const documentOf = (session: Session, cycle: string) =>
  new Document(session.project, `cycles/${cycle}.json`, TEST_FILES);

export async function noteTestFiles(session: Session, cycle: string, files: Iterable<string>): Promise<void> {
  const paths = [...files].filter((path) => TEST_FILE.test(path));
  await documentOf(session, cycle).update((stored) => void (stored.paths = paths));
  for (const { name } of entriesOf(session.project.path("cycles"))) {
    const path = session.project.path(`cycles/${name}`);
    if (Date.now() - (lstatOf(path)?.mtime?.getTime() ?? Date.now()) > KEPT_MS) removeIfPresent(path);
  }
}

export function deletedTestFiles(session: Session, { id, root }: Cycle): string[] {
  return documentOf(session, id).readOrEmpty().paths.filter((path) => !lstatOf(`${root}/${path}`));
}
