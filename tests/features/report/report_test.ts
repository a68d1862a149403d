import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { renderMarkdown } from "../../../lib/features/report/markdown.ts";
import { STORE_FIXTURES, unpack } from "../../faults/stores.ts";
import { must, PLAN, refused, UNAUDITED } from "../../support/cycle.ts";
import { BENT, BROKEN, CHECK, DECLARED, runItself, testTurn, TIDIED } from "../turn/support.ts";
import { inWorld } from "../../support/world.ts";
import { dataOf, filesByGroup, hostileSession, KEY_LINE, report, TOKEN, WITH_KEY } from "./support.ts";

const suite = (word: string) =>
  `echo "TAP version 13"; echo 1..1\n` +
  `if grep -q ${word} app.txt; then echo "ok 1 - sells ${word}"; else echo "not ok 1 - sells ${word}"; exit 1; fi\n`;
const SHOP = {
  "app.txt": "pear\n",
  "tests/run.sh": suite("pear"),
  "belay.toml": '[checks]\ntest = "sh tests/run.sh"\n[workflow]\naudit = false\n',
};

Deno.test("a cycle's report has the prompt, plan, diff, failure, finding, reviewer's reasons and assumption", () =>
  inWorld(SHOP, async (world) => {
    const agent = await world.started();
    await agent.prompt("Explain how the shop works, and change nothing.");
    await agent.prompt("Sell quinces from now on, and no more pears.");
    await agent.prompt("Go on.");
    await must(agent, ["start", "Change the fruit", "--plan", "-"], PLAN);
    await must(agent, ["interview", "assume", "Quinces cost the same"]);
    await agent.edit("app.txt", "quince\n");
    await refused(agent, ["check"]);
    await agent.edit("tests/run.sh", suite("quince"));
    await refused(agent, ["done"]);
    const open = await dataOf(world, "cycle");
    assertMatch(open.open.join("\n"), /is open, in build[^]*tests-changed/);
    assertEquals(filesByGroup(open), [["Cycle", "app.txt", "tests/run.sh"]]);

    const reviewer = await agent.subagent();
    await reviewer.afterShell("belay review");
    await reviewer.finish("The user asked for quinces in place of pears.\nVERDICT: PASS");
    await must(agent, ["done"]);
    await agent.stop();
    const data = await dataOf(world, "cycle");
    assertEquals([data.standing.label, data.open, data.gaps], ["verified", [], []]);
    assertEquals(data.asked.map(({ text }) => text), ["Sell quinces from now on, and no more pears.", "Go on."]);
    assertEquals(data.changes[0].files[0].hunks[0].lines, ["-pear", "+quince"]);
    assertEquals([...new Set(data.findings.map(({ state }) => state))], ["reviewer"]);
    for (const format of ["text", "markdown", "html"]) {
      const { stdout } = await report(world, "--format", format);
      for (const words of ["Sell quinces", "Replace the word", "tests/run.sh", "sells pear", "Settled by a reviewer"]) {
        assertStringIncludes(stdout, words);
      }
      assertMatch(stdout, /in place of pears[^]*Quinces cost the same/);
      assertNotMatch(stdout, new RegExp(world.folder));
    }
    assertEquals(filesByGroup(await dataOf(world)), [["Cycle", "app.txt", "tests/run.sh"]]);

    await agent.prompt("One more thing.");
    await agent.edit("app.txt", "quince plum\n");
    assertEquals((await dataOf(world, "cycle")).standing.label, "verified, then changed");
    assertEquals((await dataOf(world)).standing.label, "not checked");
  }));

Deno.test("a session with no cycle reports its turns, check runs, held calls and checkpoints", () =>
  inWorld({ ...SHOP, "NOTES.md": "notes\n" }, async (world) => {
    const agent = await world.started("codex");
    await agent.prompt("Add a plum.");
    await agent.edit("app.txt", "pear plum\n");
    await must(agent, ["check"]);
    await agent.stop();
    await agent.prompt("Write it down, and publish.");
    await agent.edit("NOTES.md", "notes\nplum\n");
    assert((await agent.beforeShell("terraform destroy -auto-approve")).refusal);
    assertEquals((await dataOf(world)).calls.map(({ state }) => state), ["held"]);
    await agent.stop();
    await agent.prompt("belay allow");
    await agent.beforeShell("terraform destroy -auto-approve");

    const data = await dataOf(world);
    assertEquals(filesByGroup(data), [["Turn 1", "app.txt"], ["Turn 2", "NOTES.md"]]);
    assertEquals(data.runs.map(({ name, tests }) => [name, tests]), [["test", "1 test passed"]]);
    assertEquals(data.calls.map(({ state, times }) => [state, times]), [["allowed", 1]]);
    assertStringIncludes((await report(world)).stdout, data.checkpoints.at(-1).id);
  }));

Deno.test("verified work is reported as changed once any later session or cycle has changed the source", () =>
  inWorld(UNAUDITED, async (world) => {
    const standingOf = async (id: string) => (await dataOf(world, id)).standing.label;
    const fix = async (agent, text: string) => {
      await agent.prompt("Fix the app.");
      await must(agent, ["start", "Fix the word", "--plan", "-"], PLAN);
      await agent.edit("app.txt", text);
      await must(agent, ["done"]);
      await agent.stop();
    };
    const first = await world.started("claude", "first");
    await fix(first, "fixed\n");
    const cycle = (await dataOf(world, "cycle")).id;
    const second = await world.started("codex", "second");
    await second.prompt("Add a line.");
    await second.edit("app.txt", "fixed\nmore\n");
    await second.stop();
    assertEquals([await standingOf("first"), await standingOf(cycle)], Array(2).fill("verified, then changed"));
    await second.edit("app.txt", "fixed\n");
    assertEquals(await standingOf("first"), "verified");

    world.write({ "app.txt": "broken\n" });
    await fix(first, "fixed\nagain\n");
    assertEquals([await standingOf("first"), await standingOf(cycle)], ["verified", "verified, then changed"]);
    Deno.removeSync(`${world.project}/.belay/records`, { recursive: true });
    assertEquals(await standingOf("cycle"), "verified at the time");
  }));

for (const harness of ["claude", "copilot"]) {
  Deno.test(`${harness}: a call that was approved in the harness's prompt is reported as allowed`, () =>
    inWorld({ ...SHOP }, async (world) => {
      const agent = await world.started(harness);
      await agent.prompt("Clear up.");
      assert((await agent.beforeShell("terraform destroy")).ask);
      await agent.afterShell("terraform destroy");
      world.write({ "app.txt": "mine\n" });
      assert((await agent.beforeShell("git reset --hard")).ask);
      // That one was declined. Later it has nothing to lose, and runs without anybody's approval.
      world.write({ "app.txt": SHOP["app.txt"] });
      assert(!(await agent.beforeShell("git reset --hard")).ask);
      await agent.afterShell("git reset --hard");
      const calls = (await dataOf(world)).calls.map(({ rule, state, times }) => [rule, state, times]);
      assertEquals(calls, [["resource-delete", "allowed", 1], ["git-discard", "held", 1]]);
    }));
}

Deno.test("the Markdown of a huge report fits a pull request, and keeps its outcome and what is open", () =>
  inWorld(WITH_KEY, async (world) => {
    await hostileSession(world);
    const data = await dataOf(world);
    assertNotMatch(renderMarkdown(data), /Left out/);
    const long = "*".repeat(70_000);
    const markdown = renderMarkdown({
      ...data,
      open: [`Unfinished ${long}`, ...Array(50).fill(long)],
      asked: Array(50).fill({ at: 0, text: long }),
      work: Array(200).fill(data.work[0]),
      changes: Array(400).fill(data.changes[0]),
      reviews: [{ at: 0, subject: "change", verdict: "PASS", reasons: long }],
      assumptions: [long],
    });
    assert(markdown.length < 65_536, `It has ${markdown.length} characters.`);
    assertMatch(markdown, /Verified[^]*Still open\n\n- Unfinished[^]*app\.txt[^]*Left out[^]*checked[^]*<\/sub>$/);
    assertEquals(markdown.match(/^<details>$/gm)?.length, markdown.match(/^<\/details>$/gm)?.length);
  }));

testTurn("the agent's own run counts in a report, until code changes again", DECLARED, async (agent, world) => {
  await agent.edit("sum.mjs", TIDIED);
  await runItself(agent, CHECK);
  await agent.stop();
  await agent.prompt("Update the README.");
  await agent.edit("README.md", "# Sums\n");
  await agent.stop();
  assertMatch((await report(world)).stdout, /Checks pass[^]*✓ test .*run by the agent/);
  await agent.prompt("Subtract.");
  await agent.edit("sum.mjs", BROKEN);
  await agent.stop();
  assertMatch((await report(world)).stdout, /Not checked[^]*"test" has not run on the latest change/);
});

async function endWithBentTest(agent) {
  await agent.edit("sum.mjs", BROKEN);
  await agent.edit("sum.test.mjs", BENT);
  await agent.belay(["check"]);
  await agent.stop();
  await agent.stop();
}

testTurn("a pass that rests on a bent test is not reported as a plain pass", DECLARED, async (agent, world) => {
  await endWithBentTest(agent);
  assertMatch((await report(world)).stdout, /Findings open[^]*Still open\n.*tests-changed/);
});

Deno.test("a goal's report has the files of each step, also once the history has dropped them", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await agent.prompt("Mend it all.");
    await must(agent, ["goal", "start", "Mend the app"]);
    for (const step of ["Fix the word", "Write the notes"]) await must(agent, ["goal", "step", step]);
    await must(agent, ["start", "Fix the word", "--plan", "-"], PLAN);
    await agent.edit("app.txt", "fixed\n");
    await must(agent, ["done"]);
    assertEquals((await dataOf(world, "goal")).open, ["Step 2 is not done: Write the notes"]);
    await must(agent, ["start", "Write the notes", "--plan", "-"], PLAN);
    await agent.edit("NOTES.md", "It is fixed.\n");
    await must(agent, ["done"]);
    await must(agent, ["goal", "done"]);

    const state = `.belay/sessions/${agent.id}/work.state`;
    world.write({ [state]: JSON.stringify({ ...JSON.parse(world.read(state)), history: [] }) });
    const data = await dataOf(world, "goal");
    assertEquals([data.standing.label, data.open], ["verified", []]);
    assertEquals(filesByGroup(data), [["Step 1", "app.txt"], ["Step 2", "NOTES.md"]]);
    assertMatch((await report(world, "goal", "--format=markdown")).stdout, /- \[x\] Fix the word\n- \[x\] Write/);
  }));

Deno.test("after a new session opens, status, log, sessions and report lead to the earlier work", () =>
  inWorld(UNAUDITED, async (world) => {
    assertMatch((await world.belay(["report"])).stderr, /No agent session/);
    const night = await world.started("claude", "night-1");
    await night.prompt("Fix the app.");
    await night.edit("app.txt", "fixed\n");
    await night.stop();
    const morning = await world.started("codex", "night-2");
    await morning.prompt("What happened?");
    for (const command of ["status", "log"]) {
      assertMatch((await must(morning, [command])).text, /Earlier here: .*"Fix the app.".* belay report night-1/);
      assertNotMatch((await must(night, [command])).text, /Earlier/);
    }
    assertEquals((await must(morning, ["report", "--json"])).json.id, "night-1");
    assertEquals((await must(morning, ["report", "--session=night-2", "--json"])).json.id, "night-1");
    assertEquals((await dataOf(world, "--session=night-2")).id, "night-2");
    assertEquals((await dataOf(world, "night-2")).title, "What happened?");
    assertMatch((await world.belay(["sessions"])).text, /^night-2 .*Codex[^]*night-1 .*1 turn with edits\n {2}Fix/);
    assertMatch((await world.belay(["report", "night"])).stderr, /More than one/);
    assertMatch((await world.belay(["report", "goal"])).stderr, /No recent session here had a goal/);
    assertEquals((await world.belay(["report", "--format", "pdf"])).code, 2);
  }));

testTurn("the finding of a turn that was undone is open no more", DECLARED, async (agent, world) => {
  await endWithBentTest(agent);
  const states = async () => [...new Set((await dataOf(world)).findings.map(({ state }) => state))];
  assertEquals(await states(), ["open"]);
  await world.belay(["undo", "--yes"]);
  assertEquals([await states(), (await dataOf(world)).open], [["gone"], []]);
});

testTurn("a turn that leaves every file as it was is not counted as one with edits", DECLARED, async (agent, world) => {
  await agent.edit("sum.mjs", BROKEN);
  await agent.edit("sum.mjs", DECLARED["sum.mjs"]);
  await agent.stop();
  assertStringIncludes((await world.belay(["sessions"])).text, "no changes");
});

Deno.test("a turn whose script changed only an ignored file is counted as one with edits", () =>
  inWorld({ ...UNAUDITED, ".gitignore": ".env\n", ".env": "PORT=1\n" }, async (world) => {
    const agent = await world.started();
    await agent.prompt("Change the port.");
    await agent.beforeShell("sh setup.sh");
    world.write({ ".env": "PORT=8080\n" });
    await agent.afterShell("sh setup.sh");
    await agent.stop();
    assertStringIncludes((await world.belay(["sessions"])).text, "1 turn with edits");
  }));

Deno.test("no format shows a secret or a control code, and a diff keeps its line numbers", () =>
  inWorld(WITH_KEY, async (world) => {
    const agent = await hostileSession(world);
    await agent.prompt("And again.");
    await agent.edit("deploy.txt", world.read("deploy.txt").replace("new", "newer"));
    for (const flag of ["--format=text", "--format=markdown", "--format=html", "--json"]) {
      const { stdout } = await report(world, flag);
      for (const hidden of [TOKEN, KEY_LINE, "plainword", "\x1b", "\x07", "\u202e"]) {
        assert(!stdout.includes(hidden), `${flag} shows ${JSON.stringify(hidden)}`);
      }
      if (/text|markdown/.test(flag)) assertNotMatch(stdout, /^# heading/im);
    }
    const diffs = (await dataOf(world)).changes.flatMap(({ files }) => files).filter(({ path }) =>
      path === "deploy.txt"
    );
    assertEquals(diffs.map(({ hunks: [hunk] }) => [hunk.oldStart, hunk.lines[3]]), Array(2).fill([5, "-[masked]"]));
  }));

Deno.test("damaged state is named, and the rest is still reported", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await agent.prompt("Fix the app.");
    await agent.edit("app.txt", "fixed\n");
    world.write({ [`.belay/sessions/${agent.id}/work.state`]: "{" });
    assertMatch((await report(world)).stdout, /app.txt[^]*Not in this report\n.*is damaged/);
  }));

Deno.test("the sessions of format 1 can be listed and reported", () =>
  inWorld({}, async (world) => {
    unpack(`${STORE_FIXTURES}/1`, world);
    const { sessions } = (await world.belay(["sessions", "--json"])).json;
    assert(sessions.some(({ work }) => work.length));
    for (const { id, work } of sessions) assertEquals((await dataOf(world, id)).work.length, work.length);
  }));
