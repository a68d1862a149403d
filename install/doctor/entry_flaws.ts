import { listed } from "../../lib/base/text.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import { dig, textAt } from "../../lib/harness/payload.ts";
import {
  type HookEntry,
  matcherOf,
  servesSubscription,
  SETUPS,
  type Site,
  type Subscription,
} from "../../lib/harness/setup.ts";
import { readHookCommand } from "../executables/spelling.ts";

/** Keys that keep a handler from being waited for, from running every time, or from running through a shell. */
const HARMFUL_KEYS = ["async", "asyncRewake", "if", "args"];

/** What keeps a site's entries from doing their job, as clauses. A harmless difference from Belay's own is none. */
export function entryFlaws(site: Site, entries: HookEntry[]): string[] {
  const { subscriptions } = SETUPS[site.harness];
  const entriesFor = (one: Subscription) => entries.filter((entry) => servesSubscription(entry, one, site.harness));
  const missing = subscriptions.filter((subscription) => !entriesFor(subscription).length)
    .map(({ event, condition }) => condition ? `${event} on ${condition}` : event);
  const flaws = subscriptions.flatMap((subscription) => {
    const [entry, ...more] = entriesFor(subscription);
    const flaw = more.length ? "is there more than once" : entry && flawOf(entry, subscription, site);
    return flaw ? [`the ${subscription.event} entry ${flaw}`] : [];
  });
  return missing.length ? [`there is no entry for ${listed(missing)}`, ...flaws] : flaws;
}

function flawOf({ handler, matcher }: HookEntry, subscription: Subscription, { harness }: Site): string | undefined {
  const command = readHookCommand(textAt(handler, "command") ?? "");
  if (command?.hook !== subscription.hook) return `runs the ${command?.hook} hook`;
  if (command.harness !== harness) return `passes --harness ${command.harness}`;
  if (textAt(handler, "type") !== "command") return "is not of the type command";
  const key = HARMFUL_KEYS.find((key) => dig(handler, key) && !(key === "if" && subscription.condition));
  if (key) return `has the key "${key}"`;
  const ms = Number(dig(handler, "timeout")) * CONTRACTS[harness].timeout.unitMs;
  const neededMs = { "session-start": 10_000, "session-end": 1000 }[subscription.hook as string] ?? 5000;
  if (ms < neededMs) return `times out after ${ms} ms`;
  if (!matcher || matcher === "*" || matcher === matcherOf(subscription)) return undefined;
  if (!subscription.tools) return `fires only for ${JSON.stringify(matcher)}`;
  const missed = subscription.tools.filter((tool) => !matches(matcher, tool.replace(".*", "any__name")));
  return missed.length ? `has a matcher that misses ${listed(missed)}` : undefined;
}

function matches(matcher: string, tool: string): boolean {
  if (/^[\w|]+$/.test(matcher)) return matcher.split("|").includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    // An invalid pattern never matches in the harness either.
    return false;
  }
}
