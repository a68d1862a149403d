import { within } from "../base/deadline.ts";
import { removeIfPresent } from "../base/files.ts";
import { resolveSettings, type Settings } from "../model/settings/resolve.ts";
import type { Sources } from "../model/settings/sources.ts";
import { DamagedStateError, type Document } from "../state/document.ts";
import type { Cached } from "./settings_cache.ts";

const STORE_WAIT_MS = 200;

/** Works the settings out and keeps them under `key`. `failure` is what reading the cache threw, if anything. */
export async function refreshSettings(
  sources: Sources,
  key: string,
  cache: () => Document<Cached>,
  failure: unknown,
): Promise<Settings> {
  const fresh = { key, settings: resolveSettings(sources) };
  try {
    // Unlike state, a damaged cache holds nothing worth keeping.
    if (failure instanceof DamagedStateError) removeIfPresent(cache().path);
    await within(STORE_WAIT_MS, cache().update((cached) => Object.assign(cached, fresh), () => fresh));
  } catch {
    // Worked out again next time.
  }
  return fresh.settings;
}
