import { relative, resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { statOf } from "../../base/files.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { findRepository, projectRoot } from "../../base/repository.ts";
import { lines, quoted } from "../../base/text.ts";
import type { Session } from "../../session/session.ts";
import { homeStore, projectStore } from "../../state/store.ts";
import { LANGUAGE_NAMES } from "./languages.ts";
import { render, select, tokensIn } from "./layout.ts";
import { rank } from "./rank.ts";
import { type SourceFile, survey } from "./survey.ts";
import { mapSummary, omissions } from "./wording.ts";

export interface MapRequest {
  /** By default, the whole repository. */
  folder?: string;
  /** A file or folder to put first. */
  focus?: string;
  /** In tokens. */
  budget: number;
}

export interface MapCaller {
  cwd: string;
  env: Env;
  namedSession(): Session | undefined;
}

/** A smaller budget goes to definitions alone. */
const BUDGET_FOR_SUMMARY = 200;

/** The most-referenced definitions that fit the budget, as text and as data. */
export async function drawMap({ folder: named, focus, budget }: MapRequest, caller: MapCaller) {
  const { cwd, env } = caller;
  const folder = folderToMap(named, caller);
  const stores = [() => homeStore(env), () => caller.namedSession()?.project ?? projectStore(projectRoot(cwd, env))];
  const { files, parsed, isPartial, unread, leftOut } = await survey(folder, env, stores);
  const ranked = rank(files, focusTest(focus, cwd, folder, files));

  const omitted = omissions({ unread, leftOut });
  const summary = (shown: number) => lines(mapSummary(shown, ranked.length, files.length, isPartial), omitted);
  const hasSummary = budget >= BUDGET_FOR_SUMMARY;
  const summaryTokens = hasSummary ? tokensIn(summary(ranked.length - 1)) + 1 : 0;
  const shownFrom = isInside(cwd, folder) || isInside(projectRoot(cwd, env), folder) ? cwd : folder;
  const shownPath = (path: string) => relative(shownFrom, `${folder}/${path}`);
  const mapped = select(ranked, budget - summaryTokens, shownPath);
  const shown = mapped.flatMap(({ definitions }) => definitions).filter(({ name }) => name).length;

  const text = files.length === 0
    ? lines(`There is no ${LANGUAGE_NAMES} file to map in ${quoted(folder)}.`, omitted)
    : lines(render(mapped), hasSummary && summary(shown));
  const counts = { sourceFiles: files.length, parsed, definitions: ranked.length, shown, partial: isPartial };
  const missing = { unread, leftOut: leftOut.map(shownPath) };
  return { text, folder, budget, tokens: Math.ceil(tokensIn(text)), ...counts, ...missing, files: mapped };
}

function folderToMap(named: string | undefined, { cwd, env }: MapCaller): string {
  const folder = realPath(named === undefined ? projectRoot(cwd, env) : resolve(cwd, named));
  const info = statOf(folder);
  if (!info) throw new BelayError(`The folder ${quoted(folder)} does not exist.`);
  if (!info.isDirectory) {
    throw new BelayError(`${quoted(folder)} is a file. Name a folder, or pass the file to --focus.`);
  }
  if (named === undefined && !findRepository(folder) && isInside(folder, folderFrom(env, "HOME") ?? "/")) {
    throw new BelayError(`${quoted(folder)} is no project. Name the folder to map.`);
  }
  return folder;
}

/** The focus may be written from the present folder or from the mapped one. */
function focusTest(
  named: string | undefined,
  cwd: string,
  folder: string,
  files: SourceFile[],
): (path: string) => boolean {
  if (named === undefined) return () => false;
  for (const start of [cwd, folder]) {
    const focus = realPath(resolve(start, named));
    const isFocus = (path: string) => isInside(focus, `${folder}/${path}`);
    if (files.some(({ path }) => isFocus(path))) return isFocus;
  }
  throw new BelayError(`--focus ${quoted(named)} names no source file of the map of ${quoted(folder)}.`);
}
