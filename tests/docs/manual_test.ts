import { assertEquals } from "@std/assert";
import { join } from "@std/path/posix";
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

Deno.test("docs/architecture.md has a row for every hook, part of lib and feature", () => {
  const named = rowsOf(page("architecture.md")).flatMap(([names = ""]) => names.split(", "));
  const foldersIn = (path: string) =>
    [...Deno.readDirSync(join(REPOSITORY, path))].filter(({ isDirectory }) => isDirectory).map(({ name }) => name);
  const parts = [...HOOK_NAMES, ...foldersIn("lib").map((name) => `lib/${name}/`), ...foldersIn("lib/features")];
  assertEquals(parts.filter((part) => !named.includes(part)), []);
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
