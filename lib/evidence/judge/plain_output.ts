/** What can be told from the output of a check whose runner Belay has no reader for. */
import { printable } from "../../base/text.ts";
import { TAIL_LENGTH } from "../process.ts";
import type { CommandResult } from "../receipts.ts";

/** The line of totals of RSpec, Minitest, PHPUnit and others like them. */
const TOTALS =
  /^(?:(\d+) (?:examples?|runs|tests?), .*\d+ failures?|OK \((\d+) tests?,|(?:\[\w+\] )?Tests(?: run)?: (\d+), (?:Assertions|Failures): ).*/gm;

/** By the last such line. A test that was skipped did not run. */
export function statedCounts({ tail }: CommandResult): { ran: number; failed: number } | undefined {
  const [line, ...totals] = [...printable(tail).matchAll(TOTALS)].at(-1) ?? [];
  if (!line) return undefined;
  const countOf = (words: string) => {
    const matches = [...line.matchAll(new RegExp(`(\\d+) (?:${words})|(?:${words}): (\\d+)`, "gi"))];
    return matches.reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
  };
  const ran = Number(totals.find(Boolean)) - countOf("skips|skipped|pending|incomplete");
  return { ran, failed: countOf("failures?|errors?") };
}

/** How scripts and C's `assert` announce one failure. */
const ANNOUNCES_FAILURE = /^\W*(?:FAIL(?:ED)?|not ok)\b|\bAssertion\b.* failed|\bFAIL(?:ED)?\W*$/;

/** Where no test is named, whether the output announces a failure that it does not on the mixture. */
export function failsInNewWay(present: CommandResult, mixed: CommandResult): boolean {
  if (present.tests?.failed.length || mixed.tests?.failed.length) return false;
  if ((statedCounts(present)?.failed ?? 0) > (statedCounts(mixed)?.failed ?? Infinity)) return true;
  const before = announcedFailures(mixed);
  // Only the end of the output is kept, so a line that is missing from a long one may have been there.
  const isWhole = mixed.tail.length < TAIL_LENGTH / 2;
  return isWhole && before.length > 0 && announcedFailures(present).some((line) => !before.includes(line));
}

/** Without paths and numbers, which differ from run to run. */
function announcedFailures({ tail }: CommandResult): string[] {
  const announcing = tail.split("\n").filter((line) => ANNOUNCES_FAILURE.test(line));
  return announcing.map((line) => line.replace(/\S*\/\S*|\w*\d\w*/g, "").trim());
}
