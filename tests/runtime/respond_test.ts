import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { HARNESSES } from "../../lib/harness/harness.ts";
import { advise, block, haltAndReport } from "../../lib/runtime/finding.ts";
import { defineHook } from "../../lib/runtime/hook.ts";
import { respond } from "../../lib/runtime/respond.ts";
import { inform } from "../../lib/runtime/verdict.ts";
import { invocations } from "../../lib/session/invocations.ts";
import { readAnswer, shellTool, toolResponse } from "../support/payloads.ts";
import { type Agent, DIST, inWorld } from "../support/world.ts";

const FINDING = {
  rule: "sample",
  evidence: { command: "x" },
  happened: "It happened.",
  why: "The reason.",
  report: ["The report."] as [string],
  next: "The next thing.",
  summary: "The summary.",
};

/** Answers one payload in this process, with the given functions as the hook's handlers. */
async function answer(agent: Agent, hook, fields: object, ...runs) {
  const handlers = runs.map((run, index) => ({
    id: `handler-${index}`,
    ...(typeof run === "function" ? { run } : run),
  }));
  const value = agent.payload(hook, fields);
  const hooks = { load: (name) => Promise.resolve(defineHook(name, name === hook ? handlers : [])), isBelay: true };
  const env = new Map(Object.entries(agent.world.env));
  const output = await respond(
    { value, text: JSON.stringify(value) },
    hooks,
    HARNESSES[agent.harness],
    env,
    performance.now(),
  );
  return readAnswer([output ?? []].flat().map((line) => JSON.stringify(line)).join("\n"));
}

const crash = () => {
  throw new TypeError("boom");
};

Deno.test("a crashed or late handler is skipped, logged and shown, and the others' verdicts stand", () =>
  inWorld({}, async (world) => {
    const agent = world.agent();
    const hang = () => new Promise(() => {});
    const { refusal, notice } = await answer(
      agent,
      "pre-tool-use",
      shellTool("claude", "ls"),
      crash,
      hang,
      () => block(FINDING),
    );
    assertMatch(
      refusal,
      /block: sample.*It happened.\nWhy: The reason.\nTell the user: The report.\nNext: The next thing./,
    );
    assertMatch(notice, /The summary[^]*handler-0 failed: boom[^]*handler-1 failed: it ran out of time/);
    const [record] = invocations(agent.id, new Map(Object.entries(world.env))).read();
    assertEquals([record!.outcome, record!.failures.length], ["failed", 2]);
  }));

Deno.test("a gate that crashes refuses the call", () =>
  inWorld({}, async (world) => {
    const gate = { run: crash, failsClosed: () => true };
    assertStringIncludes(
      (await answer(world.agent(), "pre-tool-use", shellTool("claude", "ls"), gate)).refusal,
      "boom",
    );
  }));

Deno.test("a held call asks on Claude Code; elsewhere the user's line lets exactly that call run once", () =>
  inWorld({}, async (world) => {
    const call = (agent: Agent, command: string) =>
      answer(agent, "pre-tool-use", shellTool(agent.harness, command), () => haltAndReport(FINDING));
    const { ask, context } = await call(world.agent("claude"), "one");
    assertStringIncludes(ask, "It happened.");
    assertEquals(/Tell the user|Next:|halt-and-report/.exec(ask), null);
    assertStringIncludes(context, `Next: ${FINDING.next}`);
    const agent = await world.started("codex");
    const [line] = /belay allow \w+/.exec((await call(agent, "one")).notice)!;
    await agent.prompt(line);
    const refusals = [];
    for (const command of ["two", "one", "one"]) refusals.push((await call(agent, command)).refusal !== "");
    assertEquals(refusals, [true, false, true]);
  }));

Deno.test("what Gemini cannot carry arrives with the next event that can, once", () =>
  inWorld({}, async (world) => {
    const agent = world.agent("gemini");
    assertEquals((await answer(agent, "session-start", {}, () => inform("Hello."))).json, undefined);
    assertEquals((await answer(agent, "user-prompt-submit", { prompt: "hi" })).context, "[Belay] Hello.");
    const tool = shellTool("gemini", "ls");
    assertEquals((await answer(agent, "pre-tool-use", tool, () => advise(FINDING))).context, "");
    const after = () => answer(agent, "post-tool-use", { ...tool, tool_response: toolResponse("gemini", "") });
    assertStringIncludes((await after()).context, "It happened.");
    assertEquals((await after()).json, undefined);
  }));

Deno.test("session-start context is rationed, and a notice comes once a session", () =>
  inWorld({}, async (world) => {
    const agent = world.agent();
    const long = (letter: string) => () => inform(letter.repeat(1000), { once: letter });
    const recall = { feature: "recall", run: () => inform("r".repeat(5000)) };
    const { context } = await answer(agent, "session-start", {}, long("a"), long("b"), long("c"), recall);
    assert(context.length <= 2900 && context.includes("a".repeat(1000)) && context.includes("r".repeat(1300)));
    assertEquals((await answer(agent, "session-start", {}, long("a"))).json, undefined);
  }));

Deno.test("the harness must be stated, by flag or by COC_RUNTIME", () =>
  inWorld({}, async (world) => {
    const stdin = JSON.stringify(world.agent().payload("pre-tool-use", shellTool("claude", "rm -rf .git")));
    const run = (program: string, args: string[], env = {}) => world.run(`${DIST}/${program}`, args, { stdin, env });
    for (const args of [[], ["--harness", "cursor"]]) {
      const { code, stdout, stderr } = await run("belay-pre-tool-use", args);
      assertEquals([code, stdout], [1, ""]);
      assertStringIncludes(stderr, "--harness claude|codex|gemini|copilot");
    }
    assert(readAnswer((await run("belay-pre-tool-use", [], { COC_RUNTIME: "cc" })).stdout).refusal);
    assert(readAnswer((await run("belay", ["hook", "pre-tool-use", "--harness=claude"])).stdout).refusal);
  }));
