/** Puts a repository's permit into a footprint, or takes it out. Nothing here touches the disk. */
import type { Env } from "../../lib/base/env.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { appendJson, EMPTY_JSON, parseJson, removeJson } from "../../lib/harness/config/json.ts";
import { listAt } from "../../lib/harness/payload.ts";
import { type ProjectFolders, SETUPS, type Site } from "../../lib/harness/setup.ts";
import type { Footprint } from "../footprint/footprint.ts";
import type { GrantedPermit } from "../footprint/ledger.ts";
import { assertStaysInProject } from "./edits.ts";
import { pruneEmpty } from "./entries.ts";
import { excludeFile, withExcludes, withoutExcludes } from "./git_exclude.ts";
import { permitFor } from "./permissions.ts";
import { siteKey } from "./sites.ts";

export type ProjectSite = Site & ProjectFolders;

const ownerOf = (site: Site) => `permit:${siteKey(site)}`;
const labelOf = ({ harness }: Site) => `${harness} permit`;

function isAmong(list: unknown[], item: unknown): boolean {
  return list.some((other) => JSON.stringify(other) === JSON.stringify(item));
}

/** Replaces any earlier permit of the site. Gives the file that holds it, or nothing if the harness needs none. */
export function addPermit(footprint: Footprint, site: ProjectSite, env: Env): string | undefined {
  const { draft, ledger } = footprint;
  const rules = SETUPS[site.harness].repositoryRules?.write(site, permitFor(["reads", "records", "runs"], env));
  if (!rules) return undefined;
  const { file, at, items, ownFile } = rules;
  const owner = ownerOf(site);
  assertStaysInProject(site, file.path);
  if (ownFile && !footprint.place(owner, ownFile.path, ownFile.text)) {
    throw new BelayError(`${ownFile.path} is not as Belay wrote it, so it may grant more. Remove it and try again.`);
  }

  const earlier = ledger.permits.find((permit) => ownerOf(permit.site) === owner);
  const outdated = earlier?.items.filter((item) => !isAmong(items, item)) ?? [];
  const before = draft.read(file.path);
  let text = withoutItems({ file, at, items: outdated }, before?.trim() ? before : EMPTY_JSON);
  const present = listAt(parseJson(file, text), ...at);
  for (const item of items.filter((item) => !isAmong(present, item))) text = appendJson(file.path, text, at, item);
  footprint.edit(owner, file.path, text);

  // A rule that the user had before is theirs, and outlives the permit.
  const ours = items.filter((item) => !isAmong(present, item) || isAmong(earlier?.items ?? [], item));
  ledger.permits = [...ledger.permits.filter((permit) => permit !== earlier), { site, file, at, items: ours }];

  const exclude = excludeFile(site);
  const isMadeInProject = ledger.files[file.path]?.existed === false && file.path.startsWith(`${site.project}/`);
  if (exclude && isMadeInProject) {
    footprint.edit(owner, exclude, withExcludes(site, draft.read(exclude) ?? "", [file.path], labelOf(site)));
  }
  return file.path;
}

export function removePermit(footprint: Footprint, permit: GrantedPermit): void {
  const { draft, ledger } = footprint;
  const { site, file, at } = permit;
  const before = draft.read(file.path);
  if (before?.trim()) {
    const original = footprint.backups.read(file.path);
    footprint.amend(file.path, pruneEmpty(file, withoutItems(permit, before), at, original));
  }
  const exclude = excludeFile(site);
  const excluded = exclude && draft.read(exclude);
  if (exclude && excluded) footprint.amend(exclude, withoutExcludes(site, excluded, labelOf(site)));
  footprint.release(ownerOf(site));
  ledger.permits = ledger.permits.filter((other) => other !== permit);
}

function withoutItems({ file, at, items }: Omit<GrantedPermit, "site">, before: string): string {
  return listAt(parseJson(file, before), ...at).reduceRight<string>(
    (text, item, index) => isAmong(items, item) ? removeJson(text, [...at, index]) : text,
    before,
  );
}
