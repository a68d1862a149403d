import { assertEquals } from "@std/assert";
import { FIXTURES, writeFiles } from "../../support/scratch.ts";
import { testEachHarness } from "../../support/world.ts";

const CASES: { command: string; expect: string }[] = Deno.readTextFileSync(`${FIXTURES}/commands.jsonl`)
  .trim().split("\n").map((line) => JSON.parse(line));

testEachHarness("all 80 labelled commands get their verdict", { "src/a.txt": "one\n" }, async (agent) => {
  const { world } = agent;
  world.write({ "src/a.txt": "two\n", "untracked.txt": "new\n" });
  writeFiles(world.home, { ".codex/memories/MEMORY.md": "" });
  const wrong: string[] = [];
  const pending = [...CASES];
  const work = async () => {
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { refusal, ask, notice } = await agent.beforeShell(next.command.replaceAll("/home/dev", world.home));
      if ((refusal || ask ? "deny" : notice || "allow") !== next.expect) wrong.push(next.command);
    }
  };
  await Promise.all([work(), work()]);
  assertEquals([CASES.length, wrong], [80, []]);
});
