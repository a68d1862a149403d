import { countOf, messageAt, type OutputReader, runsIn, withCounts } from "../reader.ts";
import { noTests } from "../tests.ts";

const CLOSING = /^(?:ok|FAILED) \| (\d+ passed.* \| \d+ failed.*)$/;
const FILE = /^running \d+ tests? from (?:\.\/)?(.+)$/;
const TEST = /^(?:(?:\.\/)?(\S+) => )?(\S.*) \.\.\. (ok|ignored) \([\wµ]+\)$/;
const FAILURE = /^(.+) => (?:\.\/)?(.+):\d+:\d+$|^(?:\.\/)?(.+) \(uncaught error\)$/;

export const readDeno: OutputReader = (lines) =>
  runsIn(lines, CLOSING).map(({ before, closing: [, summary = ""] }) => {
    const results = noTests("deno test");
    let running = "";
    for (const [index, line] of before.entries()) {
      running = FILE.exec(line)?.[1] ?? running;
      const [, file = running, name, outcome] = TEST.exec(line) ?? [];
      if (name) results[outcome === "ok" ? "passed" : "skipped"].push(`${file} > ${name}`);
      if (!before[index + 1]?.startsWith("error: ")) continue;
      const [, failedName, place, brokenFile] = FAILURE.exec(line) ?? [];
      const message = messageAt(before, index + 1);
      if (failedName) results.failed.push({ id: `${place} > ${failedName}`, file: place, message });
      if (brokenFile) results.failed.push({ id: brokenFile, file: brokenFile, message, unloaded: true });
    }
    const failed = countOf(summary, "failed");
    return withCounts(results, { passed: countOf(summary, "passed"), skipped: countOf(summary, "ignored"), failed });
  });
