import { assertEquals } from "@std/assert";
import type { Scenario } from "../../matrix/rig/scenario.ts";
import { renderTable } from "../../matrix/rig/table.ts";

const row = (fields: Omit<Scenario, "run">): Scenario => ({ ...fields, run: () => Promise.resolve() });

Deno.test("the table shows passes, failures, and each limit or note once", () => {
  const asks = row({ behaviour: "Asks a|b", limits: { codex: "No prompt." }, notes: { gemini: "Later." } });
  const holds = row({ behaviour: "Holds", limits: { "codex-code": "No prompt." } });
  const table = renderTable([{ name: "long_work", scenarios: [asks, holds] }], [{ scenario: holds, column: "claude" }]);
  assertEquals(table.split("\n").slice(2), [
    "### Long work",
    "",
    "| Behaviour | Claude Code | Codex | Codex code mode | Gemini CLI | Copilot CLI |",
    "| --- | --- | --- | --- | --- | --- |",
    "| Asks a\\|b | pass | limit (1) | limit (1) | pass (2) | pass |",
    "| Holds | **FAIL** | pass | limit (1) | pass | pass |",
    "",
    "1. No prompt.",
    "2. Later.",
  ]);
});
