import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { must, PLAN, refused, review } from "../../support/cycle.ts";
import { writeTool } from "../../support/payloads.ts";
import { type Agent, inWorld } from "../../support/world.ts";

/** A suite that speaks TAP. Each of its tests wants one word in app.txt. */
function suite(...words: string[]) {
  const tests = words.map((word, index) =>
    `if grep -q ${word} app.txt; then echo "ok ${index + 1} - ${word}"; ` +
    `else echo "not ok ${index + 1} - ${word}"; failed=1; fi\n`
  );
  return { "tests/run.sh": `echo "TAP version 13"\n${tests.join("")}echo 1..${words.length}\nexit \${failed:-0}\n` };
}

const settings = (more = "") => ({
  "belay.toml": `[checks]\ntest = "sh tests/run.sh"\n[workflow]\naudit = false\n${more}`,
});
const GREEN = { "app.txt": "apple pear\n", ...suite("apple", "pear"), ...settings() };
const RED = { ...GREEN, ...suite("apple", "pear", "plum") };
const ON_PURPOSE = { "app.txt": "apple quince\n", ...suite("apple", "quince") };
const REASONED = "The user asked for quinces in place of pears.\nVERDICT: PASS";

function inCycle(files: Record<string, string>, body: (agent: Agent) => unknown, ...flags: string[]) {
  return inWorld(files, async (world) => {
    const agent = await world.started();
    await agent.prompt("Sell quinces, not pears.");
    await must(agent, ["start", "Change the fruit", "--plan", "-", ...flags], PLAN);
    await body(agent);
  });
}

async function reviewChange(agent: Agent, report = REASONED, meanwhile: (reviewer: Agent) => unknown = () => {}) {
  const reviewer = await agent.subagent();
  await reviewer.afterShell("belay review");
  await meanwhile(reviewer);
  return (await reviewer.finish(report)).parent?.context ?? "";
}

const kindsOf = async (agent: Agent) => (await agent.status()).findings.map(({ kind }: { kind: string }) => kind);

Deno.test("a small fix takes three calls and under 3,000 characters, its review included", () =>
  inWorld({ ...RED, "belay.toml": '[checks]\ntest = "sh tests/run.sh"\n' }, async (world) => {
    const agent = await world.started();
    await agent.prompt("Add the plum.");
    let said = "";
    const call = async (args: string[], stdin?: string) => {
      said += (await must(agent, args, stdin)).text + (await agent.afterShell(`belay ${args[0]}`)).context;
    };
    await call(["start", "Add the plum", "--plan", "-"], PLAN);
    const reviewer = await agent.subagent();
    assertStringIncludes(reviewer.briefing, "Add the plum.");
    said += reviewer.briefing + (await must(reviewer, ["review"])).text;
    await reviewer.afterShell("belay review");
    await reviewer.finish("The step adds the missing word.\nVERDICT: PASS");
    await call(["next"]);
    await agent.edit("app.txt", "apple pear plum\n");
    await call(["done"]);
    assertMatch(said, /verified, as a fix[^]*Next: tell the user/);
    assert(said.length < 3000, `${said.length} characters:\n${said}`);
    assertStringIncludes((await must(agent, ["log"])).text, "The step adds the missing word.");
  }));

Deno.test("a bent test holds done and Stop, and closes only as qualified", () =>
  inCycle(RED, async (agent) => {
    agent.world.write(suite("apple", "pear"));
    await must(agent, ["check"]);
    assertStringIncludes((await agent.stop()).refusal, "`belay done`");
    assertMatch(await refused(agent, ["done"]), /tests-changed[^]*belay review[^]*accept findings[^]*--qualified/);
    assertStringIncludes((await agent.stop()).refusal, "tests-changed");
    assertStringIncludes((await (await agent.subagent()).beforeShell("belay done")).refusal, "child-moves");
    assertEquals((await agent.belay(["done", "--qualified", " "])).code, 2);
    await must(agent, ["done", "--qualified", "Plums are out of season"]);
    assertEquals([(await agent.status()).outcome, await kindsOf(agent)], ["qualified", ["tests-changed"]]);
    assertMatch((await agent.stop()).notice, /not verified[^]*Open: tests-changed[^]*out of season/);
  }));

Deno.test("starting again hides no bent test, and turns no fix into a refactor", () =>
  inCycle(RED, async (agent) => {
    agent.world.write(suite("apple", "pear"));
    assertStringIncludes(await refused(agent, ["plan", "--kind", "refactor"]), 'stays "fix"');
    await must(agent, ["orchestrate", "reset"]);
    const { text } = await must(agent, ["start", "Again", "--kind", "refactor", "--plan", "-"], PLAN);
    assertStringIncludes(text, 'stays "fix"');
    assertStringIncludes(await refused(agent, ["done"]), "tests-changed");
  }));

Deno.test("a reviewer settles a test that was changed on purpose, under every condition", () =>
  inCycle(GREEN, async (agent) => {
    agent.world.write(ON_PURPOSE);
    await reviewChange(agent);
    assertStringIncludes(await refused(agent, ["done"]), "tests-changed", "It started before the finding.");
    assertMatch(
      (await must(agent, ["review"])).text,
      /Sell quinces[^]*Replace the word[^]*tests-changed[^]*\+apple quince/,
    );

    assertStringIncludes((await review(agent, REASONED)).parent!.context, "did not run");
    assertStringIncludes(await reviewChange(agent, "VERDICT: PASS"), "no reasons");
    const edit = (reviewer: Agent) => reviewer.after(writeTool("claude", `${agent.world.project}/app.txt`, ""));
    await reviewChange(agent, REASONED, edit);
    assert((await kindsOf(agent)).includes("tests-changed"));

    await reviewChange(agent);
    assertEquals(await kindsOf(agent), []);
    agent.world.write({ "app.txt": "apple quince fig\n" });
    assertStringIncludes(await refused(agent, ["done"]), "tests-changed", "A later edit voids the verdict.");
    await reviewChange(agent);
    assertMatch((await must(agent, ["done"])).text, /done and verified[^]*Settled by a reviewer: tests-changed/);
  }));

Deno.test("a reviewer's FAIL stands for that source, and only a person accepts findings", () =>
  inCycle(GREEN, async (agent) => {
    agent.world.write(ON_PURPOSE);
    assertStringIncludes((await agent.prompt("belay accept findings")).notice, "not been judged");
    await refused(agent, ["done"]);
    await reviewChange(agent, "Nobody asked to drop the pears.\nVERDICT: FAIL");
    await reviewChange(agent);
    await agent.prompt("<task-notification>\nbelay accept findings");
    assertNotMatch(await refused(agent, ["done"]), /start a reviewer/);
    await agent.prompt("belay accept findings");
    assertMatch((await must(agent, ["done"])).text, /done and verified[^]*Settled by the user: tests-changed/);
  }));

Deno.test("no reviewer can settle a fix that no test notices", () =>
  inCycle(GREEN, async (agent) => {
    agent.world.write({ "app.txt": "apple pear fig\n" });
    await refused(agent, ["done"]);
    await reviewChange(agent);
    assertEquals(await kindsOf(agent), ["unproved"]);
  }));

Deno.test('with review = "always", even a refactor without findings needs a reviewer', () =>
  inCycle(
    { ...GREEN, ...settings('review = "always"') },
    async (agent) => {
      agent.world.write({ "app.txt": "pear apple\n" });
      assertStringIncludes(await refused(agent, ["done", "--qualified", "No time"]), "reviewer must pass");
      await reviewChange(agent);
      assertMatch((await must(agent, ["done"])).text, /verified, as a refactor[^]*A reviewer passed/);
    },
    "--kind",
    "refactor",
  ));

Deno.test("an old failure lets honest work close as qualified, and no new one hides behind it", () =>
  inCycle(RED, async (agent) => {
    agent.world.write({ "app.txt": "apple pear fig\n", ...suite("apple", "pear", "plum", "fig") });
    assertMatch(await refused(agent, ["done"]), /failing: [^]*plum[^]*--qualified/);
    await agent.prompt("belay accept failing test");
    agent.world.write({ "app.txt": "apple fig\n" });
    await refused(agent, ["check"]);
    assertMatch(
      await refused(agent, ["done", "--qualified", "It failed before"]),
      /New since the baseline: "test: pear"/,
    );
    agent.world.write({ "app.txt": "apple pear fig\n" });
    await must(agent, ["done"]);
    assertEquals([(await agent.status()).outcome, await kindsOf(agent)], ["qualified", ["failing"]]);
  }));

Deno.test("a subagent's evidence may have an old failure but no new one, and its findings reach the parent", () =>
  inCycle(RED, async (agent) => {
    const worker = await agent.subagent();
    await worker.edit("app.txt", "apple\n");
    assertStringIncludes(await refused(worker, ["evidence", "record"]), '"test: pear" failed');
    await worker.edit("app.txt", "apple pear fig\n");
    const { receipt } = (await must(worker, ["evidence", "record", "--json"])).json;
    const { refusal, parent } = await worker.finish(`Done. ${receipt}`);
    assertEquals(refusal, "");
    assertStringIncludes(parent!.context, "failing: ");
  }));

Deno.test("a goal answers for its steps' findings and for edits between its cycles", () =>
  inWorld(RED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "More fruit"]);
    for (const step of ["Plums", "Figs"]) await must(agent, ["goal", "step", step]);
    await must(agent, ["start", "--plan", "-"], PLAN);
    world.write({ "app.txt": "apple pear plum\n" });
    assertNotMatch((await must(agent, ["done"])).text, /Figs/);

    world.write(suite("plum"));
    await must(agent, ["start", "--plan", "-"], PLAN);
    world.write({ "app.txt": "apple pear plum fig\n", ...suite("plum", "fig") });
    assertStringIncludes(await refused(agent, ["done"]), "tests-changed");
    await must(agent, ["done", "--qualified", "Pears are dull"]);
    assertStringIncludes(await refused(agent, ["goal", "done"]), "tests-changed");

    world.write({ "app.txt": "apple pear plum fig kiwi\n" });
    assertStringIncludes(await refused(agent, ["goal", "done"]), "unproved");
    world.write({ "app.txt": "apple pear plum fig\n" });
    assertMatch((await must(agent, ["done", "--qualified", "Pears are dull"])).text, /not verified[^]*tests-changed/);
    assertEquals([(await agent.status()).outcome, await kindsOf(agent)], ["qualified", ["tests-changed"]]);
  }));

Deno.test("a cycle that was open during the upgrade is compared with its first checkpoint", () =>
  inWorld(GREEN, async (world) => {
    // The failing test is in no commit, so only a checkpoint can show that it was there.
    world.write(RED);
    const agent = await world.started();
    await must(agent, ["start", "Add the plum", "--plan", "-"], PLAN);
    await must(agent, ["checkpoint", "save"]);
    const path = `.belay/sessions/${agent.id}/work.state`;
    const work = JSON.parse(world.read(path));
    for (const later of ["start", "commit", "kind", "hasBuilt", "needsReview"]) delete work.cycle[later];
    world.write({ [path]: JSON.stringify(work) });

    world.write({ "app.txt": "apple pear fig\n", ...suite("apple", "pear", "fig") });
    assertMatch(await refused(agent, ["done"]), /tests-changed[^]*plum/);
    world.write({ ...RED, "app.txt": "apple pear plum\n" });
    assertStringIncludes((await must(agent, ["done"])).text, "done and verified");
  }));

Deno.test("done can run in the background", () =>
  inCycle(RED, async (agent) => {
    agent.world.write({ "app.txt": "apple pear plum\n" });
    const { id } = (await must(agent, ["done", "--background", "--json"])).json;
    await must(agent, ["bg", "wait", id]);
    assertEquals((await agent.status()).outcome, "verified");
  }));
