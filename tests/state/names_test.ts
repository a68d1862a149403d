import { assert, assertEquals } from "@std/assert";
import { ownFiles } from "../../lib/state/own_files.ts";
import { finish } from "../features/jobs/support.ts";
import { must, planned, UNAUDITED } from "../support/cycle.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { STORE_FIXTURES, unpack } from "../faults/stores.ts";
import { CLAIMED, filesUnder } from "./support.ts";

Deno.test("a cycle, a goal, a job and a hand-over store nothing that a formatter claims, and all of it is known", () =>
  inWorld({ ...UNAUDITED, "cart.py": "def total(): pass\n" }, async (world) => {
    const store = `${world.project}/.belay`;
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await planned(agent);
    await agent.edit("app.txt", "fixed\n");
    await must(agent, ["check"]);
    await finish(agent, "echo '#!/usr/bin/env node'");
    // The map's cache goes to the project when the home store cannot take it.
    world.write({ "../.local/state/belay/maps": "" });
    await must(agent, ["map"]);
    const heir = await world.started();
    await must(heir, ["resume", agent.id]);
    await must(heir, ["orchestrate", "done"]);

    const names = filesUnder(store);
    for (const folder of ["sessions", "cycles", "plans", "receipts", "trees", "maps", "jobs", "source"]) {
      assert(names.some((name) => name.startsWith(`${folder}/`)), `Nothing is in ${folder}.`);
    }
    // Only git's index, its compressed objects and their locks have no ending, and none can start with `#!`.
    const harmless =
      /\.(?:state|plan|log|lock|gitignore)$|^(?:source|baselines)\/[^/]+\/(?:lock|index(?:\.entries)?|objects\/.+)$/;
    assertEquals(names.filter((name) => !harmless.test(name)), []);
    assertEquals(ownFiles(store).sort(), names.map((name) => `${store}/${name}`));
  }));

Deno.test("Belay knows every file of format 1 as its own, before the migration and after it", () =>
  inWorld({}, async (world) => {
    const store = `${world.project}/.belay`;
    const allFiles = () => filesUnder(store).map((name) => `${store}/${name}`);
    unpack(`${STORE_FIXTURES}/1`, world);
    assertEquals(ownFiles(store).sort(), allFiles());
    await world.started();
    assertEquals(filesUnder(store).filter((name) => CLAIMED.test(name)), []);
    assertEquals(ownFiles(store).sort(), allFiles());
  }));

Deno.test("other people's files, and whatever a link leads to, are not Belay's own", () =>
  inScratch((folder) => {
    const store = `${folder}/.belay`;
    const foreign = [".gitignore", "config.json", "plans/roadmap.md", "jobs/nightly.log", "sessions/a/notes.json"];
    writeFiles(store, Object.fromEntries(foreign.map((name) => [name, "theirs\n"])));
    writeFiles(folder, { "outside/0123abcd.state": "", "outside/jobs/jobs.state": "" });
    Deno.symlinkSync(`${folder}/outside`, `${store}/cycles`);
    Deno.symlinkSync(`${folder}/outside/0123abcd.state`, `${store}/plans/0123abcd.plan`);
    Deno.symlinkSync(`${folder}/outside`, `${folder}/linked`);
    assertEquals([ownFiles(store), ownFiles(`${folder}/linked`), ownFiles(`${folder}/absent`)], [[], [], []]);
  }));
