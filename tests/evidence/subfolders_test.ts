/** Trees that hold several projects, or lie in another repository, through the executables. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { must, PLAN } from "../support/cycle.ts";
import { makeRepository, writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";

/** A check that notes each of its runs, also those in a scratch copy. */
const noting = (name) => `echo ${name} >> "$HOME/runs"; grep -q fixed app.txt || { echo FAIL; exit 1; }`;
const declared = (name) => `${name} = { run = '${noting(name)}', cwd = "${name}", paths = ["${name}/**"] }\n`;
const makefile = (name) => `test:\n\t${noting(name).replace("$", "$$$$")}\n`;
const runsIn = (world) => world.read(`${world.home}/runs`).trim().split("\n");

const TWO_PARTS = {
  "belay.toml": `[checks]\n${declared("api")}${declared("web")}[workflow]\naudit = false\n`,
  "api/app.txt": "broken\n",
  "web/app.txt": "fixed\n",
};

async function building(agent) {
  await must(agent, ["start", "Fix the app", "--plan", "-"], PLAN);
}

async function startedIn(world, cwd) {
  const agent = world.agent();
  Object.assign(agent.marks, { cwd: `${world.project}/${cwd}` });
  await agent.hook("session-start", { source: "startup" });
  await agent.prompt("Fix it.");
  return agent;
}

Deno.test("an edit voids only the checks whose paths it is in", () =>
  inWorld({ ...TWO_PARTS, "api/app.txt": "fixed\n" }, async (world) => {
    assertEquals((await world.belay(["check"])).code, 0);
    world.write({ "api/app.txt": "fixed again\n", ".omc/state.json": "{}" });
    assertEquals((await world.belay(["check", "api", "--json"])).json.missing, []);
    world.write({ "web/new.txt": "" });
    assertStringIncludes((await world.belay(["check", "api", "--json"])).json.missing.join(), '"web"');
  }));

Deno.test("done runs only the checks that the change affects, and names source that none covers", () =>
  inWorld(TWO_PARTS, async (world) => {
    const agent = await world.started();
    await building(agent);
    world.write({ "api/app.txt": "fixed\n", "tools/deploy.sh": "true\n" });
    const { text } = await must(agent, ["done"]);
    assertEquals(runsIn(world), ["api", "api"]);
    assertEquals((await agent.status()).outcome, "verified");
    assertStringIncludes(text, 'No check covers this changed source: "tools/deploy.sh"');
    assertStringIncludes(text, 'outside their paths: "web"');
  }));

Deno.test("a check that has run takes no part in the mixtures of a change that does not affect it", () =>
  inWorld(TWO_PARTS, async (world) => {
    world.write({ "api/app.txt": "fixed\n" });
    assertEquals((await world.belay(["verify", "--base", "HEAD", "--json"])).json.outcome, "verified");
    assertEquals(runsIn(world), ["api", "web", "api"]);
  }));

Deno.test("verify runs the check of a subfolder that the change took away", () =>
  inWorld({ "web/Makefile": makefile("web"), "web/app.txt": "fixed\n" }, async (world) => {
    world.write({ "web/app.txt": "broken\n", "web/Makefile": "all:\n" });
    assertEquals((await world.belay(["verify", "--base", "HEAD", "--json"])).json.outcome, "failed");
  }));

Deno.test("a new project beside an old one is no change to the old one's check", () =>
  inWorld({ "Makefile": makefile("top"), "app.txt": "broken\n" }, async (world) => {
    world.write({ "app.txt": "fixed\n", "web/package.json": JSON.stringify({ scripts: { test: "true" } }) });
    assertEquals((await world.belay(["verify", "--base", "HEAD", "--json"])).json.findings, []);
  }));

Deno.test("another tool's state is no source", () =>
  inWorld({ "Makefile": makefile("top"), "app.txt": "fixed\n", ".beads/issues.jsonl": "" }, async (world) => {
    const agent = await startedIn(world, "");
    world.write({ ".omc/state/hud.json": "{}", ".beads/issues.jsonl": "{}\n" });
    assertEquals((await agent.stop()).json, undefined);
  }));

Deno.test("the checks of a subfolder's belay.toml count, and its other keys in a session that starts there", () =>
  inWorld({
    "web/belay.toml": `[checks]\nunit = '${noting("web")}'\n[workflow]\naudit = false\n`,
    "web/app.txt": "broken\n",
  }, async (world) => {
    assertEquals((await world.belay(["check", "unit"])).code, 1);
    const agent = await startedIn(world, "web");
    await building(agent);
    world.write({ "web/app.txt": "fixed\n" });
    await must(agent, ["done"]);
    assertEquals((await agent.status()).outcome, "verified");
  }));

Deno.test("a broken belay.toml in a subfolder is named, and nothing is detected in its place", () =>
  inWorld({ "web/belay.toml": "[checks\n", "web/Makefile": "test:\n\ttrue\n" }, async (world) => {
    const { code, text } = await world.belay(["check"]);
    assertEquals(code, 1);
    assertStringIncludes(text, "web/belay.toml, line 1");
  }));

Deno.test("init writes checks that mean what was detected", () =>
  inWorld({ "my api/Makefile": makefile("api"), "my api/app.txt": "fixed\n", "web/go.mod": "" }, async (world) => {
    await world.belay(["init"]);
    assertStringIncludes(
      world.read("belay.toml"),
      'web-test = { run = "go test ./...", cwd = "web", paths = ["/web/"] }',
    );
    assertEquals((await world.belay(["check", "my api-test"])).code, 0);
  }));

Deno.test("in a folder of several repositories, a change is held to its own repository's checks", () =>
  inWorld({}, async (world) => {
    Deno.removeSync(`${world.project}/.git`, { recursive: true });
    for (const name of ["api", "web"]) {
      makeRepository(`${world.project}/${name}`, { "Makefile": makefile(name), "app.txt": "broken\n" });
    }
    const agent = await startedIn(world, "");
    world.write({ "api/app.txt": "fixed\n" });
    assertStringIncludes((await agent.stop()).refusal, "belay check");
    await must(agent, ["check", "api-test"]);
    assertStringIncludes((await agent.stop()).notice, 'the check "api-test" passed');
  }));

Deno.test("a project under a home that is a repository of dotfiles is a project of its own", () =>
  inWorld({ "Makefile": makefile("top"), "app.txt": "broken\n" }, async (world) => {
    Deno.removeSync(`${world.project}/.git`, { recursive: true });
    writeFiles(world.home, { ".gitignore": "*\n" });
    makeRepository(world.home);
    const agent = await startedIn(world, "");
    world.write({ "app.txt": "fixed\n" });
    assertStringIncludes((await agent.stop()).refusal, "belay check");
    assertEquals((await must(agent, ["check", "--json"])).json.findings, []);
    assertStringIncludes((await agent.stop()).notice, 'the check "test" passed');
  }));
