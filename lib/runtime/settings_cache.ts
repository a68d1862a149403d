/** Loading the TOML parser and the settings' schemas would be a quarter of a hook's work, so a session parses once. */
import * as v from "valibot";
import { within } from "../base/deadline.ts";
import { VERSION } from "../base/version.ts";
import { parseLazily, type Parser } from "../model/settings/load.ts";
import type { SettingsFile } from "../model/settings/sections.ts";
import type { Session } from "../session/session.ts";
import type { Format } from "../state/document.ts";
import { table, text } from "../state/schema.ts";

interface Parsed {
  /** The version of Belay that checked `settings`, and the text that they came from. */
  version: string;
  text: string;
  settings: SettingsFile;
}

const PARSED: Format<{ files: Record<string, Parsed> }> = {
  version: 1,
  durable: false,
  schema: () =>
    v.object({ files: table(v.object({ version: text, text, settings: v.custom<SettingsFile>(Boolean) })) }),
};

const STORE_WAIT_MS = 200;

/** The file's text is compared each time, so an edit applies at once. A cache that fails only costs time. */
export function rememberingParser(session: Session): Parser {
  return async (path, text) => {
    const cache = () => session.document("settings.json", PARSED);
    const known = await attempt(() => cache().read()?.files[path]);
    if (known?.version === VERSION && known.text === text) return known.settings;
    const settings = await parseLazily(path, text);
    await attempt(() =>
      within(STORE_WAIT_MS, cache().update(({ files }) => files[path] = { version: VERSION, text, settings }))
    );
    return settings;
  };
}

async function attempt<T>(operation: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await operation();
  } catch {
    return undefined;
  }
}
