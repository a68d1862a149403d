import { assertEquals } from "@std/assert";
import { gatherConsent } from "../../install/installing/consent.ts";
import { inScratch } from "../support/scratch.ts";

Deno.test("the question about permissions mentions Codex only where Belay is installed into it", () =>
  inScratch(async (cwd) => {
    for (const harnesses of [["claude"], ["claude", "codex"]]) {
      const asked = [];
      const confirm = (question) => (asked.push(question), false);
      const context = { cwd, env: new Map([["HOME", cwd]]), flag: () => false, confirm };
      await gatherConsent(context, harnesses.map((harness) => ({ site: { harness }, state: "installed" })));
      assertEquals(asked.find((question) => question.includes("subcommands")).includes("Codex"), harnesses.length > 1);
    }
  }));
