import { assertEquals } from "@std/assert";
import { join } from "@std/path/posix";
import { loadHook } from "../../hooks/mod.ts";
import { HOOK_NAMES } from "../../lib/harness/event.ts";
import { loadSettings } from "../../lib/settings/load.ts";
import { inScratch, REPOSITORY } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";

const page = (name: string) => Deno.readTextFileSync(join(REPOSITORY, "docs", name));

/** The cells of each table row that starts with a code span, without the backticks. */
function rowsOf(markdown: string): string[][] {
  return markdown.split("\n").filter((line) => line.startsWith("| `"))
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.replaceAll("`", "").trim()));
}

Deno.test("docs/hooks.md lists every hook's handlers in order, with their features", async () => {
  const sections = page("hooks.md").split(/^## /m);
  for (const name of HOOK_NAMES) {
    const section = sections.find((text) => text.startsWith(`${name}\n`)) ?? "";
    const { handlers } = await loadHook(name);
    assertEquals(
      rowsOf(section).map((cells) => cells.slice(0, 2)),
      handlers.map(({ id, feature = "" }) => [id, feature]),
      `The handlers of ${name}`,
    );
  }
});

Deno.test("docs/cli.md names every command, and no other", () =>
  inWorld({}, async (world) => {
    const { commands } = (await world.belay(["--help", "--json"])).json;
    const named = rowsOf(page("cli.md")).flatMap(([usage = ""]) => usage.match(/(?<=belay )[a-z]+/g) ?? []);
    assertEquals([...new Set(named)].sort(), Object.keys(commands).sort());
  }));

Deno.test("docs/settings.md gives the real default of every plain setting", () =>
  inScratch(async (folder) => {
    const { workflow, guards: { severity: _, ...guards }, subagents, checkpoints, recall, codex, features } =
      await loadSettings(folder, new Map());
    const documented = new Map(rowsOf(page("settings.md")).map(([key, value]) => [key, value]));
    for (const [section, values] of Object.entries({ workflow, guards, subagents, checkpoints, recall, codex })) {
      for (const [key, value] of Object.entries(values)) {
        assertEquals(documented.get(`${section}.${key}`), JSON.stringify(value), `${section}.${key}`);
      }
    }
    assertEquals(Object.keys(features).filter((feature) => !documented.has(`features.${feature}`)), []);
  }));
