import { assert, assertEquals } from "@std/assert";
import { entriesOf, readText, removeIfPresent, statOf } from "../../lib/base/files.ts";
import { vaultFolder } from "../../lib/checkpoint/vault.ts";
import { checkpoints, sessionOf, workOf } from "../features/continuity/support.ts";
import { snapshot } from "../install/machine.ts";
import { finish } from "../features/jobs/support.ts";
import { must } from "../support/cycle.ts";
import { writeFiles } from "../support/scratch.ts";
import { DIST, inWorld } from "../support/world.ts";
import { Killer } from "./killer.ts";
import { homeStoreOf, testUnless } from "./support.ts";

const lacking = Deno.build.os !== "linux" && "inotify, whose events come one by one";
const BELAY = `${DIST}/belay`;
const namesIn = (folder: string) => Object.keys(snapshot(folder)).sort();

testUnless(
  lacking,
  "200 kills of the CLI's state writes leave state and history agreeing",
  () =>
    inWorld({}, async (world) => {
      const agent = await world.started();
      await must(agent, ["pause", "first"]);
      const store = `${world.project}/.belay`;
      const names = namesIn(store);
      const killer = new Killer(world, [store]);
      let before = "first";
      await killer.land(200, async (round) => {
        const killed = await killer.strikes({ program: BELAY, args: ["pause", `--session=${agent.id}`, `${round}`] });
        const { paused, history } = workOf(agent);
        const isNew = paused === `${round}`;
        assert(isNew || (killed && paused === before), `${before} became ${paused} in round ${round}`);
        assertEquals(history.at(-1)?.text, `Paused: "${paused}"`);
        assert(namesIn(store).length <= names.length + 1);
        before = paused!;
        return killed ? isNew ? "new" : "old" : undefined;
      });
      await must(agent, ["pause", "last"]);
      assertEquals(namesIn(store), names);
    }),
);

testUnless(
  lacking,
  "150 kills of a hook's state writes leave the session's record whole",
  () =>
    inWorld({}, async (world) => {
      const agent = await world.started();
      const folder = `${homeStoreOf(world)}/sessions/${agent.id}`;
      const names = namesIn(folder);
      const killer = new Killer(world, [folder]);
      await killer.land(150, async () => {
        const before = sessionOf(agent).record;
        const prompt = before.off ? "belay on" : "belay off";
        const stdin = JSON.stringify(agent.payload("user-prompt-submit", { prompt }));
        const killed = await killer.strikes({
          program: `${BELAY}-user-prompt-submit`,
          args: ["--harness=claude"],
          stdin,
        });
        const after = sessionOf(agent).record;
        // The prompt itself is noted in the state.
        assertEquals({ ...after, off: before.off, state: before.state }, before);
        assert(killed || after.off !== before.off);
        return killed ? after.off === before.off ? "old" : "new" : undefined;
      });
      await agent.prompt(sessionOf(agent).record.off ? "belay on" : "belay off");
      assertEquals(namesIn(folder), names);
    }),
);

Deno.test("the next job removes the lock of a runner that was killed before it stored its record", () =>
  inWorld({}, async (world) => {
    world.write({ ".belay/jobs/killed.lock": "", ".belay/jobs/starting.lock": "" });
    const folder = `${world.project}/.belay/jobs`;
    Deno.utimeSync(`${folder}/killed.lock`, 0, 0);
    await finish(await world.started(), "true");
    assertEquals(["killed", "starting"].filter((id) => statOf(`${folder}/${id}.lock`)), ["starting"]);
  }));

testUnless(
  lacking,
  "100 kills of checkpoints leave only checkpoints that restore",
  () =>
    inWorld({ "a.txt": "first\n" }, async (world) => {
      await world.belay(["checkpoint", "save", "first"]);
      const vault = vaultFolder(world.project, new Map(Object.entries(world.env)));
      const labels = () => JSON.parse(readText(`${vault}/catalogue.json`)!).checkpoints.map(({ why }) => why);
      const killer = new Killer(world, [vault]);
      await killer.land(100, async (round) => {
        const before = labels();
        world.write({ "a.txt": `${round}\n` });
        const killed = await killer.strikes({ program: BELAY, args: ["checkpoint", "save", `${round}`] });
        const isNew = !killed || labels().length > before.length;
        assertEquals(labels(), isNew ? [...before, `${round}`] : before);
        return killed ? isNew ? "new" : "old" : undefined;
      });
      for (const { id, why } of await checkpoints(world)) {
        const { code, text } = await world.belay(["checkpoint", "restore", id]);
        assertEquals([code, world.read("a.txt")], [0, `${why}\n`], text);
      }
      assertEquals(namesIn(vault).filter((path) => /tmp/.test(path.slice(vault.length))), []);
    }),
);

testUnless(
  lacking,
  "40 kills of installs and uninstalls leave each configuration old or new, and reversible",
  () =>
    inWorld({}, async (world) => {
      const originals = {
        ".claude/settings.json": '{"a":1}',
        ".codex/hooks.json": "{}",
        ".codex/config.toml": "a = 1\n",
      };
      const texts = () => Object.keys(originals).map((name) => readText(`${world.home}/${name}`));
      writeFiles(world.home, originals);
      const [pristine, without] = [snapshot(world.home), texts()];
      const install = ["install", "--harness=claude,codex", "--trust"];
      const uninstall = ["uninstall", "--harness=claude,codex"];
      // A third harness keeps the executables in place.
      await world.belay(["install", "--harness=gemini"]);
      await world.belay(install);
      const [program, installed] = [`${world.home}/.local/bin/belay`, texts()];
      const killer = new Killer(world, [`${world.home}/.claude`, `${world.home}/.codex`]);
      await killer.land(40, async (round) => {
        const [args, old, fresh] = round % 2 ? [install, without, installed] : [uninstall, installed, without];
        const killed = await killer.strikes({ program, args });
        const found = texts();
        found.forEach((text, at) => assert(text === old[at] || text === fresh[at], `round ${round}: ${text}`));
        const again = await world.run(program, args);
        assertEquals([again.code, texts()], [0, fresh], again.text);
        return killed ? found.every((text, at) => text === old[at]) ? "old" : "new" : undefined;
      });
      await world.belay(["uninstall"]);
      assertEquals(snapshot(world.home), pristine);
    }),
);

testUnless(
  lacking,
  "10 kills of upgrades leave no executable missing or half written",
  () =>
    inWorld({}, async (world) => {
      const args = ["install", "--harness=claude"];
      await world.belay(args);
      const bin = `${world.home}/.local/share/belay/bin`;
      const names = () => entriesOf(bin).map(({ name }) => name).sort();
      const [executables, older] = [names(), "#!/bin/sh\n"];
      const killer = new Killer(world, [bin]);
      await killer.land(10, async () => {
        for (const name of executables) removeIfPresent(`${bin}/${name}`);
        writeFiles(bin, Object.fromEntries(executables.map((name) => [name, older])));
        const killed = await killer.strikes({ program: BELAY, args });
        const sizes = executables.map((name) => statOf(`${bin}/${name}`)?.size);
        assertEquals(sizes.filter((size) => size !== older.length && size !== statOf(BELAY)?.size), []);
        return killed ? sizes.every((size) => size === older.length) ? "old" : "new" : undefined;
      });
      await world.belay(args);
      assertEquals(names(), executables);
    }),
);
