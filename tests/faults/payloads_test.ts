import { assert, assertEquals, assertMatch } from "@std/assert";
import { LATE, within } from "../../lib/base/deadline.ts";
import { snapshot } from "../install/machine.ts";
import { shellTool } from "../support/payloads.ts";
import { type Agent, DIST } from "../support/world.ts";
import { FORBIDDEN, homeStoreOf, hooksOf, onEachHarness, runEveryHook, send, validAnswer } from "./support.ts";

const MEBIBYTE = 1024 * 1024;
const bytes = (text: string) => new TextEncoder().encode(text);
/** Nobody reads what the others print. */
const reachesUser = (hook: string) => !/compact|session-end/.test(hook);

/** Runs `body` on each harness, and checks that it changed nothing but the home store. */
function testHarmless(name: string, body: (agent: Agent) => Promise<void>) {
  Deno.test(name, () =>
    onEachHarness({ "a.txt": "one\n" }, async (agent) => {
      const outside = () =>
        Object.entries(snapshot(agent.world.folder)).filter(([path]) => !path.startsWith(homeStoreOf(agent.world)));
      const before = outside();
      await body(agent);
      assertEquals(outside(), before);
    }));
}

testHarmless("a payload that is no whole object is answered with a notice", async (agent) => {
  for (const [hook, fields] of hooksOf(agent.harness)) {
    const whole = JSON.stringify(agent.payload(hook, fields));
    const binary = Uint8Array.from({ length: 512 }, (_, index) => 255 - index);
    for (const stdin of ["", whole.slice(0, -9), binary, `[${whole}]`, "{}"]) {
      const { refusal, notice } = await send(agent, hook, stdin);
      assertEquals(refusal, "");
      if (reachesUser(hook)) assertMatch(notice, /Belay skipped its .* hook: the payload/);
    }
  }
});

testHarmless("each field of each payload may have the wrong type", async (agent) => {
  const wrong = [null, 7, [["x"]], { toString: 1 }, true];
  let turn = 0;
  for (const [hook, fields] of hooksOf(agent.harness)) {
    const payload = agent.payload(hook, fields);
    for (const field of Object.keys(payload)) {
      const { notice } = await send(agent, hook, JSON.stringify({ ...payload, [field]: wrong[turn++ % wrong.length] }));
      assert(!notice || notice.includes(`the payload's ${field}`), `${hook} with a wrong ${field}: ${notice}`);
    }
  }
});

testHarmless("a guard refuses whatever else is odd about the payload", async (agent) => {
  const payload = agent.payload("pre-tool-use", shellTool(agent.harness, FORBIDDEN));
  const text = JSON.stringify(payload);
  const having = (fields: object) => JSON.stringify({ ...payload, ...fields });
  const oddities = {
    "a byte-order mark and CRLF": `\ufeff${JSON.stringify(payload, null, 2).replaceAll("\n", "\r\n")}\r\n`,
    "bytes that are no UTF-8": Uint8Array.from([...bytes('{"x":"'), 0xff, 0xc3, ...bytes(`",${text.slice(1)}`)]),
    "deep nesting": text.replace('"command"', `"x":${"[".repeat(50_000)}${"]".repeat(50_000)},"command"`),
    "20 MB": having({ padding: "x".repeat(20 * MEBIBYTE) }),
    "a cwd with a NUL": having({ session_id: "nul", cwd: "/a\0b" }),
    "a cwd that is too long": having({ session_id: "long", cwd: `/${"x".repeat(5000)}` }),
    "a cwd that is a file": having({ session_id: "file", cwd: `${agent.world.project}/a.txt` }),
    "a transcript that never ends": having({ session_id: "zero", transcript_path: "/dev/zero" }),
    "a path that is too long": having(shellTool(agent.harness, `rm -rf ${"x".repeat(5000)}; ${FORBIDDEN}`)),
    "a path with a NUL": having(shellTool(agent.harness, `echo > 'a\0b'; ${FORBIDDEN}`)),
    "a transcript path that is a number": having({ transcript_path: 7 }),
  };
  const missed = [];
  for (const [oddity, stdin] of Object.entries(oddities)) {
    const { refusal, notice } = await send(agent, "pre-tool-use", stdin);
    if (!refusal) missed.push(`${oddity}: ${notice}`);
  }
  assertEquals(missed, []);
});

testHarmless("20 MB of prompt, command, output or report is answered", async (agent) => {
  for (const [hook, fields] of hooksOf(agent.harness, "word ".repeat(4 * MEBIBYTE))) {
    // Both the command and its output would pass the limit together.
    const call = hook === "post-tool-use" && shellTool(agent.harness, "ls");
    const padding = JSON.stringify(fields).length < MEBIBYTE && { padding: "x".repeat(20 * MEBIBYTE) };
    const { refusal } = await send(
      agent,
      hook,
      JSON.stringify(agent.payload(hook, { ...fields, ...call, ...padding })),
    );
    assertMatch(refusal, hook === "pre-tool-use" ? /1 MiB/ : /^$/);
  }
});

testHarmless("past 32 MiB a tool call is refused with the limit named, and other events pass", async (agent) => {
  const stdin = bytes(`{"padding":"${"x".repeat(32 * MEBIBYTE)}"}`);
  for (const [hook] of hooksOf(agent.harness)) {
    const { refusal, notice } = await send(agent, hook, stdin);
    assertMatch(refusal, hook === "pre-tool-use" ? /32 MiB/ : /^$/);
    if (reachesUser(hook)) assertMatch(refusal + notice, /32 MiB/);
  }
});

testHarmless("a hook answers though its stdin is never closed", async (agent) => {
  const leftOpen = async (hook: string, text: string) => {
    const child = agent.world.spawn(`${DIST}/belay-${hook}`, ["--harness", agent.harness]);
    const writer = child.stdin.getWriter();
    if (text) await writer.write(bytes(text));
    const { code, ...output } = await child.output();
    await writer.close();
    const [stdout = "", stderr = ""] = [output.stdout, output.stderr].map((said) => new TextDecoder().decode(said));
    return validAnswer(agent.harness, hook, { code, stdout, stderr });
  };
  for (const [hook, fields] of hooksOf(agent.harness, FORBIDDEN)) {
    const { refusal } = await leftOpen(hook, JSON.stringify(agent.payload(hook, fields)));
    assertEquals(refusal !== "", hook === "pre-tool-use");
  }
  assertMatch((await leftOpen("pre-tool-use", `{"padding":"${"x".repeat(2 * MEBIBYTE)}`)).refusal, /32 MiB or 3 s/);
  const unfinished = hooksOf(agent.harness).flatMap(([hook]) => ["", '{"cwd":'].map((text) => leftOpen(hook, text)));
  for (const { refusal } of await Promise.all(unfinished)) assertEquals(refusal, "");
});

testHarmless("a payload is read in pieces, and one that trickles in for ever meets the deadline", async (agent) => {
  const trickle = async (pieces: Iterable<Uint8Array>) => {
    const child = agent.world.spawn(`${DIST}/belay-pre-tool-use`, ["--harness", agent.harness]);
    const writer = child.stdin.getWriter();
    const output = child.output();
    for (const piece of pieces) {
      const isHeard = await writer.write(piece).then(() => true, () => false);
      if (!isHeard || await within(100, output) !== LATE) break;
    }
    const { code, stdout, stderr } = await output;
    await writer.close().catch(() => {});
    const decoder = new TextDecoder();
    return validAnswer(agent.harness, "pre-tool-use", {
      code,
      stdout: decoder.decode(stdout),
      stderr: decoder.decode(stderr),
    });
  };
  const whole = bytes(JSON.stringify(agent.payload("pre-tool-use", shellTool(agent.harness, `${FORBIDDEN} # é`))));
  const insideLetter = whole.indexOf(0xc3) + 1;
  const pieces = [whole.slice(0, 5), whole.slice(5, insideLetter), whole.slice(insideLetter)];
  assert((await trickle(pieces)).refusal);

  function* endless() {
    yield bytes('{"padding":"');
    while (true) yield bytes("x");
  }
  assertMatch((await trickle(endless())).notice, /not a whole JSON object/);
});

testHarmless("a hook ends though nobody reads its answer and its stdin stays open", async (agent) => {
  const child = agent.world.spawn(`${DIST}/belay-pre-tool-use`, ["--harness", agent.harness]);
  await child.stdout.cancel();
  const writer = child.stdin.getWriter();
  const call = { ...shellTool(agent.harness, FORBIDDEN), padding: "x".repeat(100_000) };
  await writer.write(bytes(JSON.stringify(agent.payload("pre-tool-use", call))));
  assertEquals([(await child.status).code, await new Response(child.stderr).text()], [0, ""]);
  await writer.close();
});

testHarmless("session and agent ids name no file outside the store", async ({ world, harness }) => {
  for (const id of ["../../../../x", `${world.folder}/x`, "a\0b\n", "é".repeat(3000), "__proto__"]) {
    const agent = Object.assign(world.agent(harness, id), { transcript: `${world.folder}/none.jsonl` });
    assertEquals(/skipped.*/.exec(await runEveryHook(agent)), null);
    const child = agent.payload("pre-tool-use", { ...shellTool(harness, "echo two >> new.txt"), agent_id: id });
    assertEquals((await send(agent, "pre-tool-use", JSON.stringify(child))).notice, "");
  }
});
