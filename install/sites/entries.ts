/** Belay's entries in a hooks file, which has the same shape in every harness. */
import type { Env } from "../../lib/base/env.ts";
import {
  appendJson,
  EMPTY_JSON,
  type JsonFile,
  type JsonPath,
  parseJson,
  removeJson,
  replaceJson,
} from "../../lib/harness/config/json.ts";
import { dig, listAt, textAt } from "../../lib/harness/payload.ts";
import {
  type HookEntry,
  matcherOf,
  servesSubscription,
  SETUPS,
  type Site,
  type Subscription,
} from "../../lib/harness/setup.ts";
import { hookCommand, readHookCommand, type SpelledSite } from "../executables/spelling.ts";
import { STATUS_MESSAGES } from "./wording.ts";

/** Twice the hooks' own deadlines, so that a late hook can still say so. */
const TIMEOUT_SECONDS = 10;
const SESSION_START_TIMEOUT_SECONDS = 20;

export function hooksFileOf(site: Site) {
  return SETUPS[site.harness].hooksFile(site);
}

/** Every handler in the site's hooks file, in order. */
export function readEntries(site: Site, text: string | undefined): HookEntry[] {
  const { hooks } = parseJson(hooksFileOf(site), text);
  return Object.keys(hooks ?? {}).flatMap((event) =>
    listAt(hooks, event).flatMap((members, group) =>
      listAt(members, "hooks").map((handler, index, all) => ({
        event,
        group,
        index,
        handler,
        matcher: textAt(members, "matcher"),
        isOurs: readHookCommand(textAt(handler, "command") ?? "") !== undefined,
        isAlone: all.length === 1,
      }))
    )
  );
}

export function ownEntries(site: Site, text: string | undefined): HookEntry[] {
  return readEntries(site, text).filter((entry) => entry.isOurs);
}

/** Whether the entries start at `~`. The file says so, and not the ledger, as it is all that another machine has. */
export function hasPortableEntries(site: Site, text: string | undefined): boolean {
  return ownEntries(site, text).some(({ handler }) => textAt(handler, "command")?.startsWith("~/"));
}

export function wantedHandler(site: SpelledSite, { hook, condition }: Subscription, env: Env): object {
  return SETUPS[site.harness].handler({
    hook,
    condition,
    command: hookCommand(site, hook, env),
    timeoutSeconds: hook === "session-start" ? SESSION_START_TIMEOUT_SECONDS : TIMEOUT_SECONDS,
    status: STATUS_MESSAGES[hook],
  });
}

/** Whether an entry is what this Belay would register. The order of keys, which a harness may change, does not count. */
export function isCurrent(entry: HookEntry, site: SpelledSite, subscription: Subscription, env: Env): boolean {
  const canonical = (handler: unknown) => JSON.stringify(Object.entries(handler as object).sort());
  return entry.matcher === matcherOf(subscription) &&
    canonical(entry.handler) === canonical(wantedHandler(site, subscription, env));
}

/** The text with exactly one current entry per subscription. An old one is updated where it stands. */
export function withEntries(site: SpelledSite, before: string | undefined, env: Env): string {
  const { subscriptions } = SETUPS[site.harness];
  let text = before?.trim() ? before : EMPTY_JSON;
  const found = ownEntries(site, text);
  const kept = subscriptions.map((subscription) =>
    found.find((entry) =>
      servesSubscription(entry, subscription, site.harness) &&
      (entry.isAlone || entry.matcher === matcherOf(subscription))
    )
  );
  for (const [at, subscription] of subscriptions.entries()) {
    const entry = kept[at];
    const handler = wantedHandler(site, subscription, env);
    const group = { matcher: matcherOf(subscription), hooks: [handler] };
    if (!entry) text = appendJson(hooksFileOf(site).path, text, ["hooks", subscription.event], group);
    else if (isCurrent(entry, site, subscription, env)) continue;
    else if (entry.isAlone) text = replaceJson(text, groupPath(entry), group);
    else text = replaceJson(text, [...groupPath(entry), "hooks", entry.index], handler);
  }
  return removeEntries(site, text, found.filter((entry) => !kept.includes(entry)));
}

/** The text without Belay's entries, nor the lists that they leave empty, unless `original` had those. */
export function withoutEntries(site: Site, text: string, original?: string): string {
  return removeEntries(site, text, ownEntries(site, text), original);
}

/** Removes the list or object at `at`, and those above it, for as long as they are empty and `original` lacked them. */
export function pruneEmpty(file: JsonFile, text: string, at: JsonPath, original?: string): string {
  if (!at.length) return text;
  const valueIn = (source?: string) => dig(parseJson(file, source), ...at);
  const value = valueIn(text);
  const isEmpty = value !== undefined && value !== null && Object.keys(value).length === 0;
  if (!isEmpty || valueIn(original)) return text;
  return pruneEmpty(file, removeJson(text, at), at.slice(0, -1), original);
}

function removeEntries(site: Site, before: string, entries: HookEntry[], original?: string): string {
  return entries.reduceRight((text, entry) => {
    const groups = listAt(parseJson(hooksFileOf(site), text), "hooks", entry.event);
    const isShared = listAt(groups[entry.group], "hooks").length > 1;
    const holdsPlace = SETUPS[site.harness].hookTrust && entry.group < groups.length - 1;
    if (isShared) return removeJson(text, [...groupPath(entry), "hooks", entry.index]);
    if (holdsPlace) return replaceJson(text, groupPath(entry), { hooks: [] });
    return pruneEmpty(hooksFileOf(site), removeJson(text, groupPath(entry)), ["hooks", entry.event], original);
  }, before);
}

const groupPath = ({ event, group }: HookEntry): JsonPath => ["hooks", event, group];
