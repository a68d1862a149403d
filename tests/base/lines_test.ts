import { assertEquals } from "@std/assert";
import { findLast } from "../../lib/base/lines.ts";
import { inScratch } from "../support/scratch.ts";

Deno.test("a search from the end sees every line whole, however long the last ones are", () =>
  inScratch((folder) => {
    for (const length of [1, 65_534, 65_535, 65_536, 200_000]) {
      const lines = ["first", "y".repeat(70_000), "x".repeat(length)];
      Deno.writeTextFileSync(`${folder}/log`, `${lines.join("\n")}\n`);
      const seen = [];
      findLast(`${folder}/log`, (line) => void (line && seen.unshift(line)));
      assertEquals(seen, lines);
    }
  }));
