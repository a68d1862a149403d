import { assert, assertEquals, assertMatch } from "@std/assert";
import { acquireLock } from "../../lib/lock.ts";
import { CAN_SANDBOX } from "../features/continuity/support.ts";
import { snapshot } from "../install/machine.ts";
import { holdsUntilRelease, must, planned, PROJECT, refused, review, UNAUDITED } from "../support/cycle.ts";
import { shellTool, writeTool } from "../support/payloads.ts";
import { writeFiles } from "../support/scratch.ts";
import { DIST, inWorld, type World } from "../support/world.ts";
import { FORBIDDEN, homeStoreOf, onEachHarness, runEveryHook, startAfter, testUnless, wordsOf } from "./support.ts";

interface Fault {
  /** What the user and the agent must be told. */
  cause: RegExp;
  lacking?: string | false;
  /** Gives the function that ends the fault. */
  impose(world: World): (() => void) | Promise<() => void>;
}

const NO_GROWTH = "trap '' XFSZ && ulimit -f 0";
const PRIVATE_MOUNTS = ["unshare", "-Urm"];
const lacking = !CAN_SANDBOX && "private mount namespaces";

const readOnly = (folder: string) =>
  `mount --bind "${folder}" "${folder}" && mount -o remount,bind,ro "${folder}" && cd "$PWD"`;

function withEnv(world: World, change: (env: Record<string, string>) => unknown) {
  const env = { ...world.env };
  change(world.env);
  return () => void (world.env = env);
}

const FAULTS: Record<string, Fault> = {
  "a full disk": {
    cause: /No space left/,
    lacking,
    impose: (world) =>
      startAfter(
        world,
        'exec 3< "$HOME" && mount -t tmpfs -o size=2m tmpfs "$HOME" && cp -a /dev/fd/3/. "$HOME" && cd "$PWD" && ' +
          '! cat /dev/zero > "$HOME/ballast" 2> /dev/null',
        PRIVATE_MOUNTS,
      ),
  },
  "a file size limit of zero": {
    cause: /File too large/,
    impose: (world) => startAfter(world, NO_GROWTH),
  },
  "a read-only home": {
    cause: /Read-only file system/,
    lacking,
    impose: (world) => startAfter(world, readOnly(world.home), PRIVATE_MOUNTS),
  },
  "no HOME": { cause: /HOME is not set/, impose: (world) => withEnv(world, (env) => delete env.HOME) },
  "no git": { cause: /git is not on PATH/, impose: (world) => withEnv(world, (env) => env.PATH = "/nowhere") },
  "a hung git": {
    cause: /git \S+ gave no answer|ran out of time/,
    impose(world) {
      const folder = `${world.folder}/hung`;
      writeFiles(folder, { git: `#!/bin/sh\nwhile [ -e "$0" ]; do sleep 0.2; done\nexit 1\n` });
      const restore = withEnv(world, (env) => env.PATH = `${folder}:${env.PATH}`);
      return () => (restore(), Deno.removeSync(`${folder}/git`));
    },
  },
  "a deleted cwd": {
    cause: /no longer exists|is gone/,
    impose(world) {
      const [project, away] = [world.project, `${world.folder}/away`];
      Deno.renameSync(project, away);
      // No process can be started in a folder that is gone, so only the payloads still name it.
      const spawn = world.spawn;
      world.spawn = (program, args, options) => spawn.call(world, program, args, { ...options, cwd: world.folder });
      return () => (world.spawn = spawn, Deno.renameSync(away, project));
    },
  },
  "a held lock": {
    cause: /has held \S+ for|is locked|are locked/,
    async impose(world) {
      const paths = Object.keys(snapshot(world.home)).filter((path) => /\.(json|state)\.lock$/.test(path));
      const locks = await Promise.all(paths.map((path) => acquireLock(path, 60_000)));
      return () => locks.forEach((lock) => lock.release());
    },
  },
};

for (const [name, { cause, lacking, impose }] of Object.entries(FAULTS)) {
  testUnless(
    lacking,
    `with ${name} the agent goes on, the user is told, guards refuse and no gate passes`,
    () =>
      onEachHarness(UNAUDITED, async (agent) => {
        const { world, harness } = agent;
        await planned(agent);
        world.write({ "app.txt": "fixed\n" });
        await agent.afterShell("belay next");

        const lift = await impose(world);
        const [gate, forbidden, stop, ...work] = await Promise.all([
          agent.belay(["orchestrate", "done"]),
          agent.beforeShell(FORBIDDEN),
          holdsUntilRelease(agent),
          agent.prompt("Go on."),
          agent.beforeShell("ls"),
          agent.before(writeTool(harness, `${world.project}/app.txt`, "fixed again\n")),
          agent.after(shellTool(harness, "ls")),
          world.agent(harness).hook("session-start", { source: "startup" }),
        ]).finally(lift);

        assertEquals(work.map(({ refusal, ask }) => refusal + ask).join(""), "");
        assertMatch([stop, forbidden, ...work].map(({ notice }) => notice).join("\n"), cause);
        assert(forbidden.refusal, wordsOf(forbidden));
        assertEquals(gate.code, 1, gate.text);
        assertMatch(gate.text, cause);
        assertEquals((await agent.status()).outcome, null);
        await must(agent, ["orchestrate", "done"]);
      }),
  );
}

Deno.test("each Stop that cannot judge the work tells the user that it is unverified", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.env.PATH = "/nowhere";
    for (const { refusal, notice } of [await agent.stop(), await agent.stop()]) {
      assertEquals(refusal, "");
      assertMatch(notice, /The work is unverified/);
    }
  }));

Deno.test("where nothing can be written, a restore, a plan and an install fail and spoil no file", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    const { id } = (await must(agent, ["checkpoint", "save", "--json"])).json;
    world.write({ "app.txt": "unsaved\n", "../.claude/settings.json": '{"a":1}' });
    await must(agent, ["install", "--harness=gemini"]);
    const contents = () => Object.entries(snapshot(world.home)).filter(([, what]) => !/ (folder|"")$/.test(what));
    const before = contents();
    startAfter(world, NO_GROWTH);
    for (const args of [["checkpoint", "restore", id], ["plan"], ["install", "--harness=claude"]]) {
      const { code, text } = await agent.belay(args, { stdin: "Another plan" });
      assertEquals(code, 1, text);
      assertMatch(text, /File too large/);
    }
    assertEquals(contents(), before);
  }));

testUnless(lacking, "a verdict that cannot be stored opens no gate", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    const lift = startAfter(world, readOnly(homeStoreOf(world)), PRIVATE_MOUNTS);
    await review(agent);
    assertMatch(await runEveryHook(agent), /Read-only file system/);
    await refused(agent, ["next"]);
    lift();
    assertEquals((await agent.status()).phase, "audit");
  }));

Deno.test("a hook that inherits a deleted cwd blocks nothing, even where the runtime dies before Belay starts", () =>
  inWorld({}, async (world) => {
    const agent = await world.started();
    startAfter(world, 'mkdir gone && cd gone && rmdir "$PWD"');
    const stdin = JSON.stringify(agent.payload("pre-tool-use", shellTool("claude", "ls")));
    const { code, stdout } = await world.run(`${DIST}/belay-pre-tool-use`, ["--harness=claude"], { stdin });
    assertEquals([code < 2, stdout], [true, ""]);
  }));
