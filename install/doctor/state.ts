import * as z from "zod/mini";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf, statOf } from "../../lib/base/files.ts";
import { plural, shellWord } from "../../lib/base/text.ts";
import { SESSION_RECORD } from "../../lib/session/record.ts";
import { WORK } from "../../lib/model/work.ts";
import { recentSessions } from "../../lib/session/directory.ts";
import { LostWorkError, type Session, WORK_FILE } from "../../lib/session/session.ts";
import { Document, type Format } from "../../lib/state/document.ts";
import { DOCUMENT_ENDING } from "../../lib/state/names.ts";
import { homeStore, projectStore, type Store } from "../../lib/state/store.ts";
import { readLedger } from "../footprint/ledger.ts";
import { type Diagnosis, type DoctorContext, fail, warn, withPass } from "./row.ts";

/** Of the folders of sessions and repositories, the newest are read. */
const FOLDERS_READ = 50;
/** A feature's own file, whose schema only that feature knows. */
const ANY_DOCUMENT: Format<object> = { version: Infinity, schema: () => z.object({}) };
const FORMATS: Record<string, Format<object>> = { "session.json": SESSION_RECORD, [WORK_FILE]: WORK };

/** Whether the files in both stores can be read. */
export function examineState(context: DoctorContext): Diagnosis[] {
  const { cwd, root, env, hint } = context;
  const home = homeStore(env);
  const info = statOf(home.root);
  if (info && !info.isDirectory) return [fail(`${home.root} is no folder, so no hook can keep state`, "Remove it.")];
  readLedger(env);

  const documents = documentsIn(home);
  const problems = documents.flatMap((document) => damageIn(document, context));
  // The list of sessions may be among the damaged files.
  const sessions = problems.length ? [] : [...recentSessions(root, env)];
  const folders = new Set([root, cwd, ...sessions.map(({ record }) => record.launchFolder)]);
  const inProject = [...folders].flatMap((folder) => documentsIn(projectStore(folder)));
  problems.push(...inProject.flatMap((document) => damageIn(document, context)));
  problems.push(...sessions.flatMap((session) => lostWork(session, context)));
  if (info && (info.mode! & 0o777) !== 0o700) {
    const what = `${home.root} has mode ${(info.mode! & 0o777).toString(8)}, not 700`;
    problems.push((info.mode! & 0o200 ? warn : fail)(what, `Run: ${hint("doctor --fix")}`));
  }
  const count = documents.length + inProject.length;
  return withPass(problems, count ? `${plural(count, "file")} read without fault` : `nothing in ${home.root} yet`);
}

function documentsIn(store: Store): Document<object>[] {
  const newest = (parent: string) =>
    entriesOf(store.path(parent))
      .map(({ name }) => ({ name: `${parent}/${name}`, at: Number(statOf(store.path(`${parent}/${name}`))?.mtime) }))
      .sort((a, b) => b.at - a.at).slice(0, FOLDERS_READ).map(({ name }) => name);
  return [...newest("sessions"), ...newest("repositories")].flatMap((folder) =>
    entriesOf(store.path(folder)).filter(({ name }) => name.endsWith(".json") || name.endsWith(DOCUMENT_ENDING))
      .map(({ name }) => new Document(store, `${folder}/${name}`, FORMATS[name] ?? ANY_DOCUMENT))
  );
}

function damageIn(document: Document<object>, { hint }: DoctorContext): Diagnosis[] {
  try {
    document.read();
    return [];
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    const resume = document.format === WORK ? ` \`${hint("resume")}\` then brings back the last checkpoint's.` : "";
    return [fail(error.message, `Move the file away.${resume}`)];
  }
}

function lostWork(session: Session, { hint }: DoctorContext): Diagnosis[] {
  try {
    session.work();
  } catch (error) {
    const remedy = `Have the agent run \`${hint("resume")}\`, or drop the work: ` +
      `${hint("reset --state")} --session ${shellWord(session.id)}`;
    if (error instanceof LostWorkError) return [(session.record.endedAt ? warn : fail)(error.message, remedy)];
    // A damaged file is reported with the others.
    if (!(error instanceof BelayError)) throw error;
  }
  return [];
}
