import { resolve } from "@std/path/posix";
import { isInside, realPath } from "../../base/folders.ts";
import type { CatalogEntry } from "./catalog.ts";
import { completeId } from "./ids.ts";
import { writingIndex } from "./indexing.ts";
import { forgottenDocument } from "./privacy.ts";
import { refreshIndex } from "./refresh.ts";
import { type RecallCaller, scopeOf } from "./scope.ts";

/** Deletes from the index, for good, what the ids and folders name, and gives it. The harnesses' own files stay. */
export async function forget(caller: RecallCaller, names: string[] | "all"): Promise<CatalogEntry[]> {
  const { cwd, env } = caller;
  const { only } = scopeOf(caller);
  return await writingIndex(env, async (options) => {
    const { entries } = await refreshIndex(env, options);
    const own = entries.filter(({ child, harness }) => !child && (!only || harness === only));
    const named = names === "all" ? own : names.flatMap((name) => entriesNamed(name, own, cwd));
    const chosen = [...new Set(named)];
    await forgottenDocument(env).update((forgotten) => {
      forgotten.ids = [...new Set([...forgotten.ids, ...chosen.map(({ id }) => id)])];
    });
    await refreshIndex(env, options);
    return chosen;
  });
}

function entriesNamed(name: string, entries: CatalogEntry[], cwd: string): CatalogEntry[] {
  const isFolder = name.startsWith(".") || name.includes("/");
  if (isFolder) {
    const top = realPath(resolve(cwd, name));
    return entries.filter(({ folder, repository }) => [folder, repository].some((path) => path && isInside(top, path)));
  }
  const withoutPassage = name.replace(/:\d+$/, "");
  const id = completeId(withoutPassage, entries.map((entry) => entry.id));
  return entries.filter((entry) => entry.id === id);
}
