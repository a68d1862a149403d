import { relative, resolve } from "@std/path/posix";
import { folderFrom } from "../base/env.ts";
import { BelayError, UsageError } from "../base/errors.ts";
import { statOf } from "../base/files.ts";
import { isInside, realPath } from "../base/folders.ts";
import { findRepository, projectRoot } from "../base/repository.ts";
import { lines, quoted } from "../base/text.ts";
import { LANGUAGE_NAMES } from "../features/map/languages.ts";
import { render, select, tokensIn } from "../features/map/layout.ts";
import { rank } from "../features/map/rank.ts";
import { type SourceFile, survey } from "../features/map/survey.ts";
import { mapSummary } from "../features/map/wording.ts";
import { homeStore, projectStore } from "../state/store.ts";
import type { Command, CommandContext } from "./command.ts";

const DEFAULT_BUDGET = 4000;
/** A smaller budget goes to definitions alone. */
const BUDGET_FOR_SUMMARY = 200;

export const command: Command = {
  summary: "Print the most-referenced definitions of the repository, with their signatures",
  usage: "[folder]",
  details: `Reads ${LANGUAGE_NAMES} files that git does not ignore. Without a folder, it maps the whole repository.`,
  args: [0, 1],
  flags: {
    budget: { value: "tokens", help: `How long the map may be (default ${DEFAULT_BUDGET})` },
    focus: { value: "path", help: "Put this file or folder first, then what it uses" },
  },
  async run(context) {
    const budget = budgetOf(context);
    const folder = folderOf(context);
    const { env, cwd } = context;
    const stores = [() => homeStore(env), () => context.namedSession()?.project ?? projectStore(projectRoot(cwd))];
    const { files, parsed, isPartial } = await survey(folder, env, stores);
    const ranked = rank(files, focusOf(context, folder, files));

    const summary = (shown: number) => mapSummary(shown, ranked.length, files.length, isPartial);
    const hasSummary = budget >= BUDGET_FOR_SUMMARY;
    const prefix = isInside(cwd, folder) || isInside(projectRoot(cwd), folder) ? cwd : folder;
    const shownPath = (path: string) => relative(prefix, `${folder}/${path}`);
    const mapped = select(ranked, budget - (hasSummary ? tokensIn(summary(ranked.length - 1)) + 1 : 0), shownPath);
    const shown = mapped.flatMap(({ definitions }) => definitions).filter(({ name }) => name).length;

    let text = lines(render(mapped), hasSummary && summary(shown));
    if (files.length === 0) text = `There is no ${LANGUAGE_NAMES} file in ${quoted(folder)}.`;
    const counts = { sourceFiles: files.length, parsed, definitions: ranked.length, shown, partial: isPartial };
    return {
      text: text || "No definition fits this budget.",
      json: { folder, budget, tokens: Math.ceil(tokensIn(text)), ...counts, files: mapped },
    };
  },
};

function budgetOf(context: CommandContext): number {
  const given = context.option("budget") ?? String(DEFAULT_BUDGET);
  if (/^0*[1-9]\d*$/.test(given)) return Number(given);
  throw new UsageError(`--budget takes a whole number of tokens above 0, not ${quoted(given)}.`);
}

function folderOf({ args: [named], cwd, env }: CommandContext): string {
  const folder = realPath(named === undefined ? projectRoot(cwd) : resolve(cwd, named));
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
function focusOf(context: CommandContext, folder: string, files: SourceFile[]): (path: string) => boolean {
  const named = context.option("focus");
  if (named === undefined) return () => false;
  for (const start of [context.cwd, folder]) {
    const focus = realPath(resolve(start, named));
    const isFocus = (path: string) => isInside(focus, `${folder}/${path}`);
    if (files.some(({ path }) => isFocus(path))) return isFocus;
  }
  throw new BelayError(`--focus ${quoted(named)} names no source file of the map of ${quoted(folder)}.`);
}
