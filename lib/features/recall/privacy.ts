/** What must stay out of the index: subagents, excluded folders and whatever the user had forgotten. */
import * as z from "zod/mini";
import { type Env, userSettingsPath } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";
import { SETTINGS_FILE } from "../../settings/load.ts";
import { parseSettings } from "../../settings/parse.ts";
import type { SettingsFile } from "../../settings/sections.ts";
import { Document, type Format } from "../../state/document.ts";
import { homeStore } from "../../state/store.ts";
import { exclusionTest } from "./exclusions.ts";
import { FORGOTTEN } from "./layout.ts";
import type { Admits } from "./reading.ts";

const FORMAT: Format<{ ids: string[] }> = {
  version: 1,
  schema: () => z.object({ ids: z._default(z.array(z.string()), []) }),
};

export function forgottenDocument(env: Env): Document<{ ids: string[] }> {
  return new Document(homeStore(env), FORGOTTEN, FORMAT);
}

/** The same answer wherever it is asked from. Throws if the user's settings or the forgotten ids cannot be read. */
export function admission(env: Env): Admits {
  const forgotten = new Set(forgottenDocument(env).readOrEmpty().ids);
  const excluded = readSettings(userSettingsPath(env)).recall?.exclude ?? [];
  const verdicts = new Map<string, boolean>();
  return ({ id, session, child, global, folder, repository }) => {
    if (child || forgotten.has(id) || forgotten.has(session ?? id)) return false;
    // A file of unknown origin might come from an excluded folder.
    if (!folder || !repository) return global || excluded.length === 0;
    if (!verdicts.has(folder)) {
      const patterns = [...excluded, ...ownExclusions(repository)];
      const isExcluded = patterns.length > 0 &&
        [folder, realPath(folder), repository].some(exclusionTest(patterns, repository, env));
      verdicts.set(folder, !isExcluded);
    }
    return verdicts.get(folder) ?? false;
  };
}

/** A project that switches recall off, or whose settings cannot be read, excludes all of itself. */
function ownExclusions(repository: string): string[] {
  try {
    const { features, recall } = readSettings(`${repository}/${SETTINGS_FILE}`);
    return features?.recall === false ? ["."] : recall?.exclude ?? [];
  } catch (error) {
    if (error instanceof BelayError || error instanceof Deno.errors.PermissionDenied) return ["."];
    throw error;
  }
}

function readSettings(path: string): SettingsFile {
  const text = readText(path);
  if (text === undefined) return {};
  const { file, recallProblems: [problem] } = parseSettings(path, text);
  if (problem) throw new BelayError(problem);
  return file;
}
