import { assertEquals } from "@std/assert";
import { hasChangedSince } from "../../lib/tree/changed.ts";
import { git } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";

Deno.test("an edit counts though the kernel's clock stamps it one tick early, and an older edit does not", () =>
  inWorld({ "app.txt": "old\n" }, async (world) => {
    const since = { at: Date.now(), commit: git(world.project, "rev-parse", "HEAD") };
    world.write({ "app.txt": "edited\n" });
    const countsIfEarlierBy = (ms) => {
      Deno.utimeSync(`${world.project}/app.txt`, new Date(since.at - ms), new Date(since.at - ms));
      return hasChangedSince(world.project, since, new Map(Object.entries(world.env)));
    };
    assertEquals([await countsIfEarlierBy(10), await countsIfEarlierBy(100)], [true, false]);
  }));
