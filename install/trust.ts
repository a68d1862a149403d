/** Codex's per-hook trust: Belay's own entries get it on consent, and nobody else's lose it. */
import { join } from "@std/path/posix";
import { trustHash, trustTable } from "../lib/harness/codex/trust.ts";
import { parseToml } from "../lib/harness/config/toml.ts";
import { setToml, unsetToml } from "../lib/harness/config/toml_edit.ts";
import { dig } from "../lib/harness/payload.ts";
import type { Site } from "../lib/harness/registration.ts";
import { type Entry, hooksFileOf, ownEntries, readEntries } from "./entries.ts";

const STATE_KEYS = ["trusted_hash", "enabled"];

export type Standing = "trusted" | "untrusted" | "modified" | "disabled";

export const trustFile = (site: Site): string => join(site.config, "config.toml");

/** How Codex regards each of Belay's entries. */
export function standings(site: Site, hooks?: string, config?: string): { event: string; standing: Standing }[] {
  const settings = parseToml(trustFile(site), config);
  return ownEntries(site, hooks).map((entry) => {
    const [hash, enabled] = STATE_KEYS.map((key) => dig(settings, ...tableOf(site, entry), key));
    const whenEnabled = enabled === false ? "disabled" : "trusted";
    return { event: entry.event, standing: !hash ? "untrusted" : hash === trustHash(entry) ? whenEnabled : "modified" };
  });
}

/** `config` with Belay's entries in `hooks` trusted. */
export function withTrust(site: Site, hooks: string, config: string): string {
  return ownEntries(site, hooks)
    .reduce(
      (text, entry) => setToml(trustFile(site), text, tableOf(site, entry), "trusted_hash", trustHash(entry)),
      config,
    );
}

/**
 * `config` after the hooks file went from `before` to `after`: without the state of Belay's entries that are gone, and
 * with that of each handler that moved up in a group that it shared with Belay under its new key.
 */
export function followEntries(site: Site, before: string | undefined, after: string, config: string): string {
  const file = trustFile(site);
  const settings = parseToml(file, config);
  const [old, now] = [readEntries(site, before), readEntries(site, after)];
  const remaining = new Set(now.filter((entry) => entry.isOurs).map((entry) => tableOf(site, entry).at(-1)));
  const gone = old.filter((entry) => entry.isOurs && !remaining.has(tableOf(site, entry).at(-1)));
  const others = now.filter((entry) => !entry.isOurs);
  const moves = old.filter((entry) => !entry.isOurs)
    .map((from, at) => ({ from, to: others[at]! }))
    .filter(({ from, to }) => from.index !== to.index);

  let text = config;
  for (const entry of [...gone, ...moves.map(({ from }) => from)].reverse()) {
    for (const key of STATE_KEYS) text = unsetToml(file, text, tableOf(site, entry), key);
  }
  for (const { from, to } of moves) {
    for (const key of STATE_KEYS) {
      const value = dig(settings, ...tableOf(site, from), key);
      if (typeof value === "string" || typeof value === "boolean") {
        text = setToml(file, text, tableOf(site, to), key, value);
      }
    }
  }
  return text;
}

const tableOf = (site: Site, entry: Entry) => trustTable(hooksFileOf(site).path, entry);
