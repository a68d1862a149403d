import { assertEquals } from "@std/assert";
import { HARNESSES } from "../../support/payloads.ts";
import { FIXTURES } from "../../support/scratch.ts";
import { inSetting } from "./setting.ts";

const CASES = Deno.readTextFileSync(`${FIXTURES}/losses.jsonl`).trim().split("\n").map((line) => JSON.parse(line));

for (const harness of HARNESSES) {
  Deno.test(`all 118 losses and near misses get their verdict (${harness})`, () =>
    inSetting(async (world) => {
      const agent = await world.started(harness);
      const wrong = [];
      for (const { command, expect } of CASES) {
        const { refusal, ask, notice } = await agent.beforeShell(command.replaceAll("/home/dev", world.home));
        const verdict = refusal || ask ? "deny" : notice || "allow";
        if (verdict !== expect) wrong.push(`${command}: ${refusal || ask || verdict}`);
      }
      assertEquals([CASES.length, wrong], [118, []]);
    }));
}
