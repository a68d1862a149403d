/** Loading the TOML parser and the settings' schemas would be a quarter of a hook's work, so the result is kept. */
import { within } from "../base/deadline.ts";
import { quickDigest } from "../base/digest.ts";
import { removeIfPresent } from "../base/files.ts";
import { VERSION } from "../base/version.ts";
import type { Settings } from "../model/settings/resolve.ts";
import { readSources } from "../model/settings/sources.ts";
import type { Session } from "../session/session.ts";
import { DamagedStateError, Document, type Format } from "../state/document.ts";
import { anyObject, object, type Schema, text } from "../state/schema.ts";

interface Cached {
  /** The version of Belay that checked the settings, and the files' texts. */
  key: string;
  settings: Settings;
}

const CACHED: Format<Cached> = {
  version: 1,
  durable: false,
  schema: () => object({ key: text, settings: anyObject as Schema<Settings> }),
};

const STORE_WAIT_MS = 200;

/** The files' texts are compared each time, so an edit applies at once. A cache that fails only costs time. */
export async function sessionSettings(session: Session): Promise<Settings> {
  const sources = readSources(session.root(), session.env);
  const key = JSON.stringify([VERSION, sources]);
  const cache = () => new Document(session.home, `settings/${quickDigest(session.root())}.json`, CACHED);
  let isDamaged = false;
  try {
    const cached = cache().read();
    if (cached?.key === key) return cached.settings;
  } catch (error) {
    // Unlike state, a damaged cache holds nothing worth keeping.
    isDamaged = error instanceof DamagedStateError;
  }
  const fresh = { key, settings: (await import("../model/settings/resolve.ts")).resolveSettings(sources) };
  try {
    if (isDamaged) removeIfPresent(cache().path);
    await within(STORE_WAIT_MS, cache().update((cached) => Object.assign(cached, fresh), () => fresh));
  } catch {
    // Worked out again next time.
  }
  return fresh.settings;
}
