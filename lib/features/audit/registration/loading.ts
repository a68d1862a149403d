/** What keeps a harness from loading a config, or an entry of it. */
import { quoted } from "../../../base/text.ts";
import { type Contract, CONTRACTS } from "../../../harness/contract.ts";
import { isTable } from "../../../harness/hook_config.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Config } from "../configs.ts";
import type { Fault } from "../finding.ts";

export function* checkLoading(config: Config, all: Config[]): Generator<Fault> {
  const { file, contract, text } = config;
  const title = HARNESS_TITLES[contract.name];
  const where = { file, harnesses: [contract.name], severity: "error" } satisfies Partial<Fault>;

  for (const { line, reason, fix, dropsFile } of config.flaws) {
    yield dropsFile
      ? { ...where, rule: "config-dropped", line, fix, message: `${title} loads no hook from this file: ${reason}.` }
      : { ...where, rule: "invalid-entry", line, fix, message: `${title} skips part of this file: ${reason}.` };
  }

  const isDropped = config.flaws.some((flaw) => flaw.dropsFile);
  for (const key of isTable(text.value) && !isDropped ? Object.keys(text.value) : []) {
    if (!hasEvent(contract, key)) continue;
    const message = `${title} looks for events under "hooks" only, so these handlers never run.`;
    yield { ...where, rule: "invalid-entry", line: text.lineOf([key]), message, fix: 'Move them into "hooks": {…}.' };
  }

  const otherReaders = all.filter((other) => other.file === file && other !== config);
  for (const { name, line, hasEntries } of config.unknownEvents) {
    const event = { ...where, rule: "unknown-event", line } as const;
    const meant = intendedEvent(contract, name);
    if (otherReaders.some((other) => hasEvent(other.contract, name))) {
      const message = `${title} reads this file too, and has no event of this name: the handlers do not run there.`;
      yield { ...event, severity: meant ? "warning" : "note", message, fix: `Give ${title} a hooks file of its own.` };
    } else if (hasEntries || meant) {
      yield {
        ...event,
        severity: hasEntries ? "error" : "note",
        message: `${title} has no event ${quoted(name, 60)}, so its handlers never run.`,
        fix: meant ? `Rename it to ${meant}.` : `Remove it, or use one of ${mainEvents(contract).join(", ")}.`,
      };
    }
  }
}

function hasEvent(contract: Contract, name: string): boolean {
  return Object.hasOwn(contract.events, name);
}

function mainEvents({ events }: Contract): string[] {
  return Object.keys(events).filter((name) => events[name]?.hook);
}

/** The event that is meant by a misspelling, or by another harness's name for it. */
function intendedEvent(contract: Contract, name: string): string | undefined {
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "");
  const [known, facts] = [contract, ...Object.values(CONTRACTS)]
    .flatMap(({ events }) => Object.entries(events))
    .find(([event]) => letters(event) === letters(name)) ?? [];
  if (known && hasEvent(contract, known)) return known;
  return mainEvents(contract).find((event) => contract.events[event]?.hook === facts?.hook);
}
