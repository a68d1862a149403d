/** Puts one site into a footprint, or takes it out. Nothing here touches the disk. */
import { dirname } from "@std/path/posix";
import type { Env } from "../../lib/base/env.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { ancestors, isInside } from "../../lib/base/folders.ts";
import { appendJson, parseJson, removeJson } from "../../lib/harness/config/json.ts";
import { listAt } from "../../lib/harness/payload.ts";
import { SETUPS, type Site } from "../../lib/harness/setup.ts";
import { destinationOf } from "../../lib/shell/links.ts";
import { hasPortableEntries, hooksFileOf, ownEntries, pruneEmpty, withEntries, withoutEntries } from "./entries.ts";
import type { Footprint } from "../footprint/footprint.ts";
import { excludeFile, withExcludes, withoutExcludes } from "./git_exclude.ts";
import { permissionRules } from "./permissions.ts";
import { siteKey } from "./sites.ts";
import { installedBelay, spellPath } from "../executables/spelling.ts";
import { grantTrust, trustFile, trustStates, updateTrust } from "./trust.ts";
import { guides } from "./wording.ts";

export interface SiteConsent {
  trust: boolean;
  permissions: boolean;
  /** Start the commands at `~`. Entries that do so already stay that way without it. */
  portable?: boolean;
}

/** The files that Belay installs whole, such as its skill, by path. */
export function installedFiles(site: Site, env: Env): Record<string, string> {
  return SETUPS[site.harness].files(site, guides(spellPath(installedBelay(env), env)));
}

/** Gives the paths of Belay's own files that stay as the user wrote them. */
export function addSite(footprint: Footprint, site: Site, consent: SiteConsent, env: Env): string[] {
  const { draft, ledger } = footprint;
  const owner = siteKey(site);
  const { path } = hooksFileOf(site);
  adoptUnrecorded(footprint, site, env);
  const files = installedFiles(site, env);
  const rules = permissionRules(site, env);
  if ("path" in rules && (consent.permissions || draft.read(rules.path))) files[rules.path] = rules.text;
  for (const file of [path, ...Object.keys(files)]) assertStaysInProject(site, file);
  const kept: string[] = [];
  for (const [file, text] of Object.entries(files)) {
    const isPlaced = footprint.place(owner, file, text);
    if (!isPlaced) kept.push(file);
  }

  const before = draft.read(path);
  const isPortable = consent.portable || hasPortableEntries(site, before);
  const hooks = withEntries({ ...site, isPortable }, before, env);
  footprint.edit(owner, path, consent.permissions ? withRules(site, hooks, env) : hooks);
  updateTrust(footprint, site, before);
  if (consent.trust) grantTrust(footprint, owner, site);

  const exclude = excludeFile(site);
  const made = [path, ...Object.keys(files)].filter((file) => ledger.files[file]?.existed === false);
  if (exclude) footprint.edit(owner, exclude, withExcludes(site, draft.read(exclude) ?? "", made));
  if (!ledger.sites.some((other) => siteKey(other) === owner)) ledger.sites.push(site);
  return kept;
}

export function removeSite(footprint: Footprint, site: Site, env: Env): void {
  const { draft, ledger } = footprint;
  const owner = siteKey(site);
  const { path } = hooksFileOf(site);
  const before = draft.read(path);
  adoptUnrecorded(footprint, site, env);
  if (before && ledger.files[path]) {
    const original = footprint.backups.read(path);
    const hooks = withoutEntries(site, before, original);
    footprint.edit(owner, path, withoutRules(site, hooks, original, env));
    updateTrust(footprint, site, before);
  }
  const exclude = excludeFile(site);
  if (exclude && draft.read(exclude)) footprint.amend(exclude, withoutExcludes(site, draft.read(exclude)!));
  footprint.release(owner);
  ledger.sites = ledger.sites.filter((other) => siteKey(other) !== owner);
}

/** A clone can bring links that lead anywhere. Those in the user's own folders are theirs, and are followed. */
export function assertStaysInProject({ project }: Site, path: string): void {
  if (!project || !isInside(project, path) || isInside(project, destinationOf(path))) return;
  throw new BelayError(
    `${path} leads out of the project through a link. Remove the link, or install without --project.`,
  );
}

/** Where the ledger is lost, Belay's files are known by their text, and its folders by their name. */
function adoptUnrecorded(footprint: Footprint, site: Site, env: Env): void {
  const { draft, ledger } = footprint;
  const base = site.project ?? site.config;
  const hooks = hooksFileOf(site).path;
  if (ledger.files[hooks] || !ownEntries(site, draft.read(hooks)).length) return;
  const files = Object.entries(installedFiles(site, env)).filter(([path, text]) => draft.read(path) === text);
  footprint.adopt(siteKey(site), hooks);
  const trust = trustFile(site);
  const wasTrusted = trustStates(site, draft).some(({ state }) => state !== "untrusted");
  if (trust && wasTrusted) footprint.adopt(siteKey(site), trust);
  for (const [path, text] of files) footprint.place(siteKey(site), path, text);
  const folders = [hooks, ...files.map(([path]) => path)].flatMap((path) => ancestors(dirname(path)));
  const isOurs = (folder: string) => isInside(base, folder) && folder.slice(base.length).split("/").includes("belay");
  ledger.folders = [...new Set([...ledger.folders, ...folders.filter(isOurs)])];
}

function withRules(site: Site, hooks: string, env: Env): string {
  const rules = permissionRules(site, env);
  if (!("at" in rules)) return hooks;
  const file = hooksFileOf(site);
  const present = listAt(parseJson(file, hooks), ...rules.at);
  let text = hooks;
  for (const item of rules.items) {
    if (!present.includes(item)) text = appendJson(file.path, text, rules.at, item);
  }
  return text;
}

/** A rule that the user had before the installation stays. */
function withoutRules(site: Site, hooks: string, original: string | undefined, env: Env): string {
  const rules = permissionRules(site, env);
  if (!("at" in rules)) return hooks;
  const listIn = (text?: string) => listAt(parseJson(hooksFileOf(site), text), ...rules.at);
  const ours = rules.items.filter((item) => !listIn(original).includes(item));
  const text = listIn(hooks).reduceRight<string>(
    (text, item, index) => ours.includes(item as string) ? removeJson(text, [...rules.at, index]) : text,
    hooks,
  );
  return text === hooks ? text : pruneEmpty(hooksFileOf(site), text, rules.at, original);
}
