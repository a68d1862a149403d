/** For a harness that asks for trust in each hook: Belay's own entries get it on consent, and nobody else's lose it. */
import { type HookTrust, SETUPS, type Site, type TrustFiles, type TrustState } from "../../lib/harness/setup.ts";
import type { Draft } from "../footprint/draft.ts";
import { hooksFileOf, ownEntries, readEntries } from "./entries.ts";
import type { Footprint } from "../footprint/footprint.ts";

export function trustFile(site: Site): string | undefined {
  return SETUPS[site.harness].hookTrust?.file(site);
}

/** How the harness regards each of Belay's entries. There is nothing to tell where it asks for no trust. */
export function trustStates(site: Site, draft: Draft): { event: string; state: TrustState }[] {
  const trust = SETUPS[site.harness].hookTrust;
  if (!trust) return [];
  const files = filesOf(site, trust);
  const text = draft.read(files.trust);
  const entries = ownEntries(site, draft.read(files.hooks));
  return entries.map((entry) => ({ event: entry.event, state: trust.stateOf(files, text, entry) }));
}

/** Records trust in Belay's entries, as the footprint now has them. */
export function grantTrust(footprint: Footprint, owner: string, site: Site): void {
  const trust = SETUPS[site.harness].hookTrust;
  if (!trust) return;
  const files = filesOf(site, trust);
  let text = footprint.draft.read(files.trust) ?? "";
  for (const entry of ownEntries(site, footprint.draft.read(files.hooks))) text = trust.grant(files, text, entry);
  footprint.edit(owner, files.trust, text);
}

/** Keeps the stored trust in step with a hooks file whose text was `before`. */
export function updateTrust(footprint: Footprint, site: Site, before: string | undefined): void {
  const trust = SETUPS[site.harness].hookTrust;
  if (!trust) return;
  const files = filesOf(site, trust);
  const text = footprint.draft.read(files.trust);
  if (!text) return;
  const after = footprint.draft.read(files.hooks);
  footprint.amend(files.trust, trust.follow(files, text, readEntries(site, before), readEntries(site, after)));
}

function filesOf(site: Site, trust: HookTrust): TrustFiles {
  return { trust: trust.file(site), hooks: hooksFileOf(site).path };
}
