/** Loading the TOML parser and the settings' schemas would be a quarter of a hook's work, so the result is kept. */
import { quickDigest } from "../base/digest.ts";
import { VERSION } from "../base/version.ts";
import type { Settings } from "../model/settings/resolve.ts";
import { readSources } from "../model/settings/sources.ts";
import type { Session } from "../session/session.ts";
import { Document, type Format } from "../state/document.ts";
import { anyObject, object, type Schema, text } from "../state/schema.ts";

export interface Cached {
  /** The version of Belay that checked the settings, and the files' texts. */
  key: string;
  settings: Settings;
}

const CACHED: Format<Cached> = {
  version: 1,
  durable: false,
  schema: () => object({ key: text, settings: anyObject as Schema<Settings> }),
};

/** The files' texts are compared each time, so an edit applies at once. A cache that fails only costs time. */
export async function sessionSettings(session: Session): Promise<Settings> {
  const sources = readSources(session.root(), session.env);
  const key = JSON.stringify([VERSION, sources]);
  const cache = () => new Document(session.home, `settings/${quickDigest(session.root())}.json`, CACHED);
  let failure: unknown;
  try {
    const cached = cache().read();
    if (cached?.key === key) return cached.settings;
  } catch (error) {
    failure = error;
  }
  return (await import("./settings_refresh.ts")).refreshSettings(sources, key, cache, failure);
}
