import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { removeIfPresent } from "../../lib/base/files.ts";
import { saveCheckpoint } from "../../lib/checkpoint/save.ts";
import { Vault } from "../../lib/checkpoint/vault.ts";
import { acquireLock } from "../../lib/lock.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { currentName, migrateStore } from "../../lib/state/migration.ts";
import { CAN_SANDBOX, sandboxed } from "../features/continuity/support.ts";
import { Killer } from "../faults/killer.ts";
import { EDITS, PROJECT, STORE_FIXTURES, unpack } from "../faults/stores.ts";
import { startAfter, testUnless } from "../faults/support.ts";
import { snapshot } from "../install/machine.ts";
import { must, PLAN } from "../support/cycle.ts";
import { writeFiles } from "../support/scratch.ts";
import { type Agent, DIST, inWorld, type World } from "../support/world.ts";
import { CLAIMED, filesUnder } from "./support.ts";

const OLD_PLAN = ".belay/plans/d1756138.md";
const NEW_PLAN = ".belay/plans/d1756138.plan";
const NO_SANDBOX = !CAN_SANDBOX && "user namespaces";

/** Runs `body` with the stores of format 1, as the session that has an open cycle in them. */
const inOldStore = (body: (agent: Agent, store: string) => unknown) => () =>
  inWorld(PROJECT, (world) => {
    world.write(EDITS);
    unpack(`${STORE_FIXTURES}/1`, world);
    return body(world.agent("claude", "claude-session"), `${world.project}/.belay`);
  });

const oldNames = (store: string) => filesUnder(store).filter((name) => CLAIMED.test(name));

/** The text of each document and plan, by the name that it must have after the migration. */
function expectedFiles(store: string): [string, string][] {
  return oldNames(store).map((name) => [currentName(name), Deno.readTextFileSync(`${store}/${name}`)]);
}

function assertMigrated(store: string, expected: [string, string][]) {
  assertEquals(oldNames(store), []);
  assertEquals(expected.map(([name]) => [name, Deno.readTextFileSync(`${store}/${name}`)]), expected);
}

function addClosedSessions(world: World, count: number) {
  for (let index = 0; index < count; index++) {
    world.write({ [`.belay/sessions/closed-${index}/work.json`]: `{"format":1,"paused":"${index}"}\n` });
  }
}

Deno.test(
  "a new session's start renames the files of all sessions, damaged ones too, and changes no byte",
  inOldStore(async ({ world }, store) => {
    addClosedSessions(world, 2);
    world.write({ ".belay/sessions/damaged/work.json": "{" });
    const expected = expectedFiles(store);
    await world.started("codex");
    assertMigrated(store, expected);
  }),
);

Deno.test(
  "hooks and commands that migrate at once all find the open cycle",
  inOldStore(async (agent, store) => {
    addClosedSessions(agent.world, 200);
    const expected = expectedFiles(store);
    const [statuses, answers] = await Promise.all([
      Promise.all([1, 2, 3].map(() => must(agent, ["plan"]))),
      Promise.all([1, 2, 3].map(() => agent.afterShell("ls"))),
    ]);
    for (const { stdout } of statuses) assertStringIncludes(stdout, "Replace the word in app.txt");
    assertNotMatch(JSON.stringify(answers), /damaged|is gone|Cannot/);
    assertMigrated(store, expected);
  }),
);

testUnless(
  Deno.build.os !== "linux" && "inotify, whose events come one by one",
  "20 kills in the middle of the migration lose nothing",
  inOldStore(async (agent, store) => {
    const { world } = agent;
    addClosedSessions(world, 30);
    const expected = expectedFiles(store);
    await world.run("cp", ["-a", store, `${world.folder}/kept`]);
    const killer = new Killer(world, [store]);
    await killer.land(20, async () => {
      removeIfPresent(store);
      await world.run("cp", ["-a", `${world.folder}/kept`, store]);
      const killed = await killer.strikes({ program: `${DIST}/belay`, args: ["plan", `--session=${agent.id}`] });
      const found = oldNames(store).length ? "old" : "new";
      migrateStore(store);
      assertMigrated(store, expected);
      return killed ? found : undefined;
    });
  }),
);

testUnless(
  NO_SANDBOX,
  "the CLI migrates inside a sandbox",
  inOldStore(async (agent, store) => {
    const expected = expectedFiles(store);
    assertStringIncludes((await sandboxed(agent, ["plan"])).stdout, "Replace the word in app.txt");
    assertMigrated(store, expected);
  }),
);

testUnless(
  NO_SANDBOX,
  "where the project is read-only, the old files are read in place",
  inOldStore(async (agent) => {
    const readOnly = 'mount --bind "$HOME" "$HOME" && mount -o remount,bind,ro "$HOME" && cd "$PWD"';
    startAfter(agent.world, readOnly, ["unshare", "-Urm"]);
    const { json } = await must(agent, ["plan", "--json"]);
    assertStringIncludes(json.text, "Replace the word in app.txt");
    assertEquals(json.plan, `${agent.world.project}/${OLD_PLAN}`);
  }),
);

Deno.test(
  "an agent that knows the old path of its plan is told the new one, and what it writes to the old one counts",
  inOldStore(async (agent, store) => {
    const { world } = agent;
    const before = world.read(OLD_PLAN);
    const work = `.belay/sessions/${agent.id}/work.json`;
    world.write({ [work]: world.read(work).replace('"phase":"check"', '"phase":"plan"') });
    assertStringIncludes((await agent.prompt("Go on.")).context, `${world.project}/${NEW_PLAN}`);
    const revised = `${PLAN}- [ ] Nothing else changes\n`;
    assertEquals((await agent.edit(OLD_PLAN, revised)).refusal, "");
    assertEquals([oldNames(store), world.read(NEW_PLAN)], [[], revised]);
    const setAside = filesUnder(store).filter((name) => name.endsWith(".aside"));
    assertEquals(setAside.map((name) => world.read(`.belay/${name}`)), [before]);
  }),
);

Deno.test(
  "a job that runs through the upgrade keeps its log and ends with its own result",
  inOldStore(async (agent, store) => {
    const { world } = agent;
    const job = { id: "0123abcd", session: agent.id, command: "make", startedAt: Date.now(), delivered: false };
    const storeAsOldRunner = (...jobs: object[]) =>
      world.write({ ".belay/jobs/jobs.json": JSON.stringify({ format: 1, jobs }) });
    const listed = async () => {
      const { jobs } = (await must(agent, ["bg", "list", "--json"])).json;
      return Object.fromEntries(jobs.map(({ id, status, exitCode }) => [id, [status, exitCode]]));
    };
    const [earlier] = JSON.parse(world.read(".belay/jobs/jobs.json")).jobs;
    const runner = await acquireLock(`${store}/jobs/${job.id}.lock`);
    storeAsOldRunner(earlier, { ...job, status: "running" });
    assertEquals((await listed())[job.id], ["running", undefined]);

    world.write({ [`.belay/jobs/${job.id}.log`]: "made it\n" });
    storeAsOldRunner({ ...job, status: "succeeded", exitCode: 0, endedAt: Date.now() });
    runner.release();
    assertEquals(await listed(), { [earlier.id]: ["succeeded", 0], [job.id]: ["succeeded", 0] });
    assertStringIncludes((await agent.prompt("And?")).context, "made it");
    assertEquals(oldNames(store), []);
  }),
);

Deno.test(
  "a checkpoint of format 1 brings a deleted .belay back under the new names",
  inOldStore(async (agent, store) => {
    const { project, env } = agent.world;
    const plan = agent.world.read(OLD_PLAN);
    // The fixture's own checkpoints name the project by the path at which they were recorded.
    const attachment = new Map(
      oldNames(store).map((name) => [`${folderKey(project)}/${name}`, Deno.readFileSync(`${store}/${name}`)]),
    );
    const limits = { maxAgeMs: 86_400_000, maxStoreBytes: 2 ** 20, maxFileBytes: 2 ** 20 };
    const vault = new Vault(project, new Map(Object.entries(env)), limits);
    await saveCheckpoint(vault, { why: "before the upgrade", attach: () => attachment });
    removeIfPresent(store);
    await must(agent, ["resume"]);
    assertEquals([oldNames(store), agent.world.read(NEW_PLAN)], [[], plan]);
    assertEquals((await agent.status()).goal.objective, "Mend the app");
  }),
);

Deno.test("the migration follows no link and leaves other people's files alone", () =>
  inWorld({}, (world) => {
    const store = `${world.project}/.belay`;
    const outside = `${world.folder}/outside`;
    writeFiles(outside, { "work.json": "{}", "0123abcd.json": "{}", "plans/0123abcd.md": "theirs" });
    writeFiles(store, { "config.json": "{}", "plans/roadmap.md": "theirs", "sessions/a/notes.json": "{}" });
    Deno.symlinkSync(outside, `${store}/cycles`);
    Deno.symlinkSync(outside, `${store}/sessions/linked`);
    Deno.symlinkSync(`${outside}/work.json`, `${store}/sessions/a/work.json`);
    Deno.symlinkSync(outside, `${world.project}/linked`);
    const before = snapshot(world.folder, { identity: true });
    migrateStore(store);
    migrateStore(`${world.project}/linked`);
    assert(Object.keys(before).length > 0);
    assertEquals(snapshot(world.folder, { identity: true }), before);
  }));
