import { assert, assertEquals, assertMatch } from "@std/assert";
import { sleep } from "../../lib/base/deadline.ts";
import { entriesOf, lstatOf, readText } from "../../lib/base/files.ts";
import { must, PLAN, refused, UNAUDITED } from "../support/cycle.ts";
import { git, writeFiles } from "../support/scratch.ts";
import { DIST, inWorld } from "../support/world.ts";

const FIX = { "app.txt": "fixed\n" };
const VERIFY = ["verify", "--base", "main"];

/** A project whose check does `onOldSource` instead of failing. */
function project(onOldSource: string, settings = "") {
  return {
    ...UNAUDITED,
    "tests/run.sh": `grep -q fixed app.txt || { ${onOldSource}; }\n`,
    "belay.toml": `[checks]\ntest = "sh tests/run.sh"\n[workflow]\naudit = false\n${settings}`,
  };
}

async function eventually(holds: () => unknown) {
  for (let tries = 0; tries < 600 && !holds(); tries++) await sleep(100);
  assert(holds());
}

Deno.test("with checkpoints off and outside git, a fix is proved on the old source, with progress", () =>
  inWorld(UNAUDITED, async (world) => {
    Deno.removeSync(`${world.project}/.git`, { recursive: true });
    writeFiles(world.home, { ".config/belay/belay.toml": "[features]\ncheckpoints = false\n" });
    const agent = await world.started();
    await must(agent, ["start", "Fix the app", "--plan", "-"], PLAN);
    world.write(FIX);
    assertMatch((await must(agent, ["done"])).text, /Running test on the old source…\n {2}test fails there/);
    assertEquals((await agent.status()).outcome, "verified");
  }));

Deno.test("a mixture that outlasts workflow.compare_timeout_seconds is untried", () =>
  inWorld(project("sleep 600", "compare_timeout_seconds = 1\n"), async (world) => {
    const agent = await world.started();
    await must(agent, ["start", "Fix the app", "--plan", "-"], PLAN);
    world.write(FIX);
    assertMatch(await refused(agent, ["done"]), /untried.*compare_timeout_seconds/);
  }));

Deno.test("with the variables of a git hook, a check that commits still reaches only the copy", () => {
  const commit = "git add -A && git -c user.name=A -c user.email=a@example.com commit -qm Copy && git tag copy";
  return inWorld(project(`touch made && ${commit} && echo 'expected fixed' && exit 1`), async (world) => {
    world.write(FIX);
    const gitDir = `${world.project}/.git`;
    const state = () => [git(world.project, "for-each-ref"), Deno.readFileSync(`${gitDir}/index`)];
    const before = state();
    const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: `${gitDir}/index`, GIT_WORK_TREE: world.project };
    assertEquals((await world.belay([...VERIFY, "--json"], { env })).json.outcome, "verified");
    assertEquals(state(), before);
    assertEquals(lstatOf(`${world.project}/made`), undefined);
  });
});

Deno.test("kill -9 during a mixture leaves no file and no process", () =>
  inWorld(project('echo $$ > "$HOME/pid"; exec sleep 600'), async (world) => {
    world.write(FIX);
    const temporary = `${world.folder}/tmp`;
    Deno.mkdirSync(temporary);
    const child = world.spawn(`${DIST}/belay`, VERIFY, { env: { TMPDIR: temporary } });
    await eventually(() => readText(`${world.home}/pid`));
    assert(entriesOf(temporary).some(({ name }) => name.startsWith("belay-mixture-")));
    child.kill("SIGKILL");
    await child.stdin.close();
    await child.output();
    // The runtime keeps a folder of its own there, however it ends.
    await eventually(() => entriesOf(temporary).every(({ name }) => name.startsWith("deno-compile-")));
    const args = ["-o", "stat=", "-p", readText(`${world.home}/pid`)!.trim()];
    const processState = () => new TextDecoder().decode(new Deno.Command("ps", { args }).outputSync().stdout);
    await eventually(() => /^\s*(?:Z|$)/.test(processState()));
  }));
