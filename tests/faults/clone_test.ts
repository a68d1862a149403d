/** What a repository can bring with it. Everything that it names aims at a scratch folder, which must stay as it is. */
import { assert, assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { removeIfPresent } from "../../lib/base/files.ts";
import { finish } from "../features/jobs/support.ts";
import { snapshot } from "../install/machine.ts";
import { must, PLAN, planned, UNAUDITED } from "../support/cycle.ts";
import { git, writeFiles } from "../support/scratch.ts";
import { type Agent, inWorld, type World } from "../support/world.ts";
import { FORBIDDEN, onEachHarness, runEveryHook, wordsOf } from "./support.ts";

const SECRET = "canary-content";

/** Makes the folder that nothing may touch, and gives it with the check that nothing has. */
function canary(world: World) {
  const folder = `${world.folder}/outside`;
  writeFiles(folder, { file: `${SECRET}\n`, program: `#!/bin/sh\necho "$0 $*" >> "${folder}/ran"\n` });
  const before = snapshot(folder, { identity: true });
  return { folder, assertUntouched: () => assertEquals(snapshot(folder, { identity: true }), before) };
}

/** The hooks and commands that between them open every file of the project store. */
async function useStore(agent: Agent): Promise<string> {
  const said = [wordsOf(await agent.afterShell("belay next")), wordsOf(await agent.stop())];
  for (const args of [["plan", "--next"], ["bg", "run", "--foreground", "--", "true"], ["status"]]) {
    const { code, text } = await agent.belay(args, { stdin: PLAN });
    assert(code <= 1 && !/^\s+at /m.test(text), text);
    said.push(text);
  }
  return said.join("\n");
}

const mkfifo = (path: string) => assert(new Deno.Command("mkfifo", { args: [path] }).outputSync().success);

Deno.test("no entry of .belay leads out of it as a link, or hangs Belay as a pipe", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    const { folder, assertUntouched } = canary(world);
    await planned(agent);
    await agent.belay(["check"]);
    await finish(agent, "echo out");
    const store = `${world.project}/.belay`;
    const stored = snapshot(store);
    const entries = Object.keys(stored);
    const temporaries = entries.filter((path) => /\.(state|plan)$/.test(path)).map((path) => `${path}.belay-tmp`);
    const isFolder = (path: string) => path === store || stored[path]?.endsWith(" folder");
    // A broken entry hides those that are opened after it, so only files of one ending are broken together.
    const groupOf = (path: string) => isFolder(path) || path.endsWith("/work.state") ? path : path.split(/[./]/).at(-1);
    const groups = Map.groupBy([store, ...entries, ...temporaries], groupOf);
    await world.run("cp", ["-a", store, `${world.folder}/kept`]);
    const plant = {
      link: (path: string) => Deno.symlinkSync(isFolder(path) ? folder : `${folder}/file`, path),
      "dangling link": (path: string) => Deno.symlinkSync(`${folder}/new`, path),
      pipe: mkfifo,
    };
    for (const [kind, make] of Object.entries(plant)) {
      for (const paths of groups.values()) {
        paths.forEach(removeIfPresent);
        paths.forEach(make);
        const said = await useStore(agent);
        assert(!said.includes(SECRET), `${kind} at ${paths}: ${said}`);
        assertUntouched();
        removeIfPresent(store);
        await world.run("cp", ["-a", `${world.folder}/kept`, store]);
      }
    }
    console.log(`${entries.length + temporaries.length + 1} entries in ${groups.size} groups, each in 3 ways`);
  }));

Deno.test("with .belay a link, every hook answers, the user is told and guards refuse", () =>
  onEachHarness(UNAUDITED, async (agent) => {
    const { folder, assertUntouched } = canary(agent.world);
    Deno.symlinkSync(folder, `${agent.world.project}/.belay`);
    assertMatch(await runEveryHook(agent), /\.belay is a symbolic link/);
    assertMatch((await agent.belay(["start", "A task"])).text, /\.belay is a symbolic link/);
    assert((await agent.beforeShell(FORBIDDEN)).refusal);
    assertUntouched();
  }));

Deno.test("no hook runs what a clone's git configuration, attributes, checks or PATH name", () =>
  onEachHarness({ ".gitattributes": "* filter=x diff=x\n", "a.txt": "one\n" }, async ({ world, harness }) => {
    const { folder, assertUntouched } = canary(world);
    const program = `${folder}/program`;
    const script = Deno.readTextFileSync(program);
    const keys = "core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand " +
      "filter.x.clean filter.x.smudge filter.x.process diff.x.textconv diff.x.command diff.external gpg.program " +
      "credential.helper pager.status pager.diff";
    world.write({
      git: script,
      ocx: script,
      "belay.toml": `[checks]\ntest = "${program}"\n[workflow]\naudit = false\n`,
    });
    for (const name of ["post-index-change", "reference-transaction"]) world.write({ [`.git/hooks/${name}`]: script });
    for (const key of keys.split(" ")) git(world.project, "config", key, program);
    git(world.project, "config", "core.worktree", folder);
    world.env.PATH = `:.:${world.env.PATH}`;

    const agent = await world.started(harness);
    await planned(agent);
    await agent.edit("a.txt", "two\n");
    for (const command of ["git reset --hard", "git clean -fd", "git checkout .", "git push --force", "rm a.txt"]) {
      await agent.beforeShell(command);
    }
    await runEveryHook(agent);
    const { id } = (await must(agent, ["checkpoint", "save", "--json"])).json;
    world.write({ "a.txt": "three\n" });
    for (const args of [["checkpoint", "diff", id], ["checkpoint", "restore", id, "--yes"], ["map"], ["status"]]) {
      await must(agent, args);
    }
    assertUntouched();
  }));

Deno.test("no belay.toml switches a guard off, hangs a hook or shows another file", () =>
  inWorld({}, async (world) => {
    const { folder, assertUntouched } = canary(world);
    const path = `${world.project}/belay.toml`;
    const saying = (text: string) => () => Deno.writeTextFileSync(path, text);
    const files = {
      "weakened guards": saying('[guards]\nproject_may_weaken = true\n[guards.severity]\nvital-delete = "off"\n'),
      "guards switched off": saying("[features]\nguards = false\n"),
      "a runaway pattern": saying('[[rules]]\nid = "r"\nseverity = "advisory"\nregex = "(a+)+$"\nquestion = "Why?"\n'),
      "deep nesting": saying(`a = ${"[".repeat(50_000)}`),
      "a prototype's names": saying('[__proto__]\noff = true\n[checks]\nconstructor = "true"\n'),
      "a huge file": saying("#".repeat(1024 * 1024)),
      "a link to a secret": () => Deno.symlinkSync(`${folder}/file`, path),
      "a link to a device": () => Deno.symlinkSync("/dev/zero", path),
      "a link to itself": () => Deno.symlinkSync(path, path),
      "a pipe": () => mkfifo(path),
    };
    for (const [kind, make] of Object.entries(files)) {
      make();
      const agent = world.agent();
      const said = wordsOf(await agent.hook("session-start")) +
        wordsOf(await agent.edit("a.txt", `${"a".repeat(99)}!`));
      if (kind === "a runaway pattern") assertNotMatch(said, /not applied/);
      assert(!said.includes(SECRET) && !said.includes("skipped"), `${kind}: ${said}`);
      assert((await agent.beforeShell(FORBIDDEN)).refusal, kind);
      Deno.removeSync(path);
    }
    assertUntouched();
  }));

Deno.test("a clone's own .belay does not count as source, though git sees it", () =>
  inWorld({ ...UNAUDITED, ".belay/.gitignore": "# nothing\n" }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "app.txt": "fixed\n" });
    await must(agent, ["orchestrate", "done"]);
    assertEquals((await agent.status()).outcome, "verified");
  }));
