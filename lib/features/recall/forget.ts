import type { Env } from "../../base/env.ts";
import type { CatalogEntry } from "./catalog.ts";
import { forgottenDocument } from "./privacy.ts";
import { refreshIndex, type RefreshOptions } from "./refresh.ts";

/** Deletes from the index what `choose` picks, for good, and gives it. The harnesses' own files stay. */
export async function forget(
  choose: (entries: CatalogEntry[]) => CatalogEntry[],
  env: Env,
  options: RefreshOptions,
): Promise<CatalogEntry[]> {
  const { entries } = await refreshIndex(env, options);
  const chosen = choose(entries.filter((entry) => !entry.child));
  await forgottenDocument(env).update((forgotten) => {
    forgotten.ids = [...new Set([...forgotten.ids, ...chosen.map(({ id }) => id)])];
  });
  await refreshIndex(env, options);
  return chosen;
}
