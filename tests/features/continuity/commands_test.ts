import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { sleep } from "../../../lib/base/deadline.ts";
import { entriesOf, lstatOf } from "../../../lib/base/files.ts";
import { vaultFolder } from "../../../lib/checkpoint/vault.ts";
import { goalSchema } from "../../../lib/model/goal.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { DIST, inWorld } from "../../support/world.ts";
import { CAN_SANDBOX, checkpoints, PLAN, PROJECT, reachBuild, sandboxed, sessionOf, step, workOf } from "./support.ts";

const SAVE = ["checkpoint", "save", "--json"];

Deno.test("in a plain terminal, a restore names what it removes and can be undone", () =>
  inWorld({ ...PROJECT, "src/b.txt": "b\n" }, async (world) => {
    const { id } = (await world.belay(SAVE)).json;
    Deno.removeSync(`${world.project}/.git`, { recursive: true });
    world.write({ "a.txt": "two\n", "new.txt": "new\n" });
    assertStringIncludes((await world.belay(["checkpoint", "diff", id])).stdout, "-one\n+two");
    await world.belay(["checkpoint", "restore", id, "--dry-run"]);
    assertEquals(world.read("a.txt"), "two\n");
    const { stdout } = await world.belay(["checkpoint", "restore", id], { cwd: "src" });
    assertStringIncludes(stdout, "- new.txt\nRestored");
    assertEquals([world.read("a.txt"), lstatOf(`${world.project}/new.txt`)], ["one\n", undefined]);
    await world.belay(/To undo: belay (.*)/.exec(stdout)![1]!.split(" "));
    assertEquals([world.read("a.txt"), world.read("new.txt")], ["two\n", "new\n"]);
  }));

Deno.test("an unknown id fails, and a path outside the tree is a wrong call", () =>
  inWorld(PROJECT, async (world) => {
    const { id } = (await world.belay(SAVE)).json;
    assertEquals((await world.belay(["checkpoint", "restore", "nothing"])).code, 1);
    assertEquals((await world.belay(["checkpoint", "restore", id, "../other"])).code, 2);
  }));

Deno.test("a restore asks while another session is at work", () =>
  inWorld(PROJECT, async (world) => {
    const [agent, other] = [await world.started(), await world.started("codex")];
    const { id } = (await agent.belay(SAVE)).json;
    await other.edit("theirs.txt", "x\n");
    assertStringIncludes((await agent.belay(["checkpoint", "restore", id])).stderr, "--yes");
    assertEquals(world.read("theirs.txt"), "x\n");
    await other.hook("session-end", { reason: "other" });
    assertEquals((await agent.belay(["checkpoint", "restore", id])).code, 0);
  }));

for (const format of [1, 2]) {
  Deno.test(`after a branch switch, a restore names it and asks (format ${format})`, () =>
    inWorld(PROJECT, async (world) => {
      const { id } = (await world.belay(SAVE)).json;
      if (format === 1) {
        const catalogue = `${vaultFolder(world.project, new Map(Object.entries(world.env)))}/catalogue.json`;
        const stored = JSON.parse(Deno.readTextFileSync(catalogue));
        delete stored.checkpoints[0].branch;
        Deno.writeTextFileSync(catalogue, JSON.stringify({ ...stored, format }));
      }
      git(world.project, "checkout", "-qb", "other");
      world.write({ "a.txt": "other\n" });
      git(world.project, "commit", "-qam", "Other");
      const restore = ["checkpoint", "restore", id];
      assertStringIncludes((await world.belay(restore)).stderr, 'taken on "main", and "other" is checked out now');
      assertEquals(world.read("a.txt"), "other\n");
      assertEquals((await world.belay([...restore, "--yes", "--json"])).json.switched, { from: "main", to: "other" });
      assertEquals(world.read("a.txt"), "one\n");
      git(world.project, "checkout", "-qf", "main");
      world.write({ "a.txt": "edited\n" });
      assertEquals([(await world.belay(restore)).code, world.read("a.txt")], [0, "one\n"]);
    }));
}

Deno.test("a file that was saved under a strict umask stays private under a lax one", () =>
  inWorld(PROJECT, async (world) => {
    const under = (umask: string, script: string) =>
      world.run("sh", ["-ec", `umask ${umask}; ${script}`, `${DIST}/belay`]);
    const { id } = (await under("077", 'mkdir keys; echo k > keys/key; "$0" checkpoint save --json')).json;
    await under("002", `rm -r keys a.txt; "$0" checkpoint restore ${id}`);
    const modes = ["keys", "keys/key", "a.txt"].map((name) => lstatOf(`${world.project}/${name}`)!.mode! & 0o777);
    assertEquals(modes, [0o700, 0o600, 0o666 & ~Deno.umask()]);
  }));

Deno.test("a restore sets back the phase and plan, but no criterion", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    const criterion = (id: number) => ({
      id,
      text: "Holds",
      addedBy: "agent" as const,
      seenToFail: false,
      removed: false,
    });
    const goal = goalSchema().parse({ id: "g", objective: "Two", root: world.project, status: "active" });
    await sessionOf(agent).updateWork((work) => work.goal = goal);
    await step(agent, ["start", "Change the word"]);
    await step(agent, ["plan"], { stdin: PLAN });
    const { id } = (await agent.belay(SAVE)).json;
    await step(agent, ["plan"], { stdin: `${PLAN}- And nothing else has changed at all\n` });
    await step(agent, ["next"]);
    await sessionOf(agent).updateWork((work) => work.goal?.criteria.push(criterion(1)));
    const { undo } = (await step(agent, ["checkpoint", "restore", id, "--json"])).json;
    const status = await agent.status();
    assertEquals([status.phase, world.read(status.plan), workOf(agent).goal?.criteria], ["plan", PLAN, [criterion(1)]]);
    await step(agent, ["checkpoint", "restore", undo]);
    assertEquals((await agent.status()).phase, "build");
  }));

Deno.test("restoring into a verified cycle takes its outcome back", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await reachBuild(agent);
    const { id } = (await agent.belay(SAVE)).json;
    world.write({ "a.txt": "two\n" });
    await step(agent, ["next"]);
    await step(agent, ["next"]);
    assertEquals((await agent.status()).outcome, "verified");
    await step(agent, ["checkpoint", "restore", id]);
    const { phase, outcome } = await agent.status();
    assertEquals([phase, outcome], ["build", null]);
  }));

Deno.test(
  "in a sandbox, the hooks around a command do its saving",
  { ignore: !CAN_SANDBOX },
  () =>
    inWorld(PROJECT, async (world) => {
      const agent = await world.started("codex");
      await agent.beforeShell("belay checkpoint save --json");
      const first = (await sandboxed(agent, SAVE)).json;
      assertFalse(first.pending);

      world.write({ "a.txt": "two\n" });
      const promised = (await sandboxed(agent, SAVE)).json;
      assert(promised.pending);
      await agent.afterShell("belay checkpoint save");
      assertEquals((await checkpoints(world)).map(({ id }) => id), [promised.id, first.id]);

      world.write({ "a.txt": "unsaved\n" });
      const restore = ["checkpoint", "restore", first.id];
      assertStringIncludes((await sandboxed(agent, ["checkpoint", "diff"])).stdout, "+unsaved");
      assertStringIncludes((await sandboxed(agent, restore)).stderr, "Nothing was restored");
      await agent.beforeShell(`belay ${restore.join(" ")}`);
      assertEquals((await sandboxed(agent, restore)).code, 0);
      assertEquals(world.read("a.txt"), "one\n");
    }),
);

Deno.test("kill -9 during checkpoints loses none that is listed, and leaves no lock or litter", () =>
  inWorld(PROJECT, async (world) => {
    const started = performance.now();
    await world.belay(["checkpoint", "save", "one\n"]);
    const span = performance.now() - started;
    const ROUNDS = 20;
    for (let round = 0; round < ROUNDS; round++) {
      world.write({ "a.txt": `${round}\n` });
      const child = world.spawn(`${DIST}/belay`, [
        "checkpoint",
        ...(round % 5 === 4 ? ["prune"] : ["save", `${round}`]),
      ]);
      await child.stdin.close();
      const ending = child.output();
      if (await Promise.race([ending, sleep(span * (0.4 + round / ROUNDS))]) === undefined) kill(child);
      await ending;
    }
    world.write({ "a.txt": "last\n" });
    await world.belay(["checkpoint", "save", "last"]);
    const vault = vaultFolder(world.project, new Map(Object.entries(world.env)));
    assertEquals(entriesOf(vault).filter(({ name }) => name.includes("tmp")), []);
    for (const { id, why } of await checkpoints(world)) {
      await world.belay(["checkpoint", "restore", id]);
      assertEquals(world.read("a.txt"), `${why}\n`);
    }
  }));

Deno.test("no checkpoint is pruned while a limit in the settings cannot be read", () =>
  inWorld(PROJECT, async (world) => {
    const setAge = (days: string) =>
      writeFiles(world.home, { ".config/belay/belay.toml": `[checkpoints]\nmax_age_days = ${days}\n` });
    const save = (content: string) => {
      world.write({ "a.txt": content });
      return world.belay(["checkpoint", "save"]);
    };
    setAge('"365"');
    await save("first");
    await save("second");
    const path = `${vaultFolder(world.project, new Map(Object.entries(world.env)))}/catalogue.json`;
    const monthAgo = Date.now() - 30 * 86_400_000;
    const aged = Deno.readTextFileSync(path).replace(/"(at|prunedAt)": ?\d+/g, `"$1":${monthAgo}`);
    Deno.writeTextFileSync(path, aged);

    await save("third");
    const refusal = await world.belay(["checkpoint", "prune"]);
    assertEquals([refusal.code, (await checkpoints(world)).length], [1, 3]);
    assertStringIncludes(refusal.text, "checkpoints.max_age_days: expected a whole number");

    setAge("14");
    assertEquals((await world.belay(["checkpoint", "prune", "--json"])).json.removed, 1);
  }));

function kill(child: Deno.ChildProcess) {
  try {
    child.kill("SIGKILL");
  } catch {
    // It ended by itself just before.
  }
}
