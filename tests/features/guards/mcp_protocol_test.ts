import { assertEquals, assertStringIncludes } from "@std/assert";
import { Relay } from "../../../lib/features/guards/mcp/relay.ts";
import { inWorld } from "../../support/world.ts";

const RULES = Object.entries({ wipe: "block", publish: "halt-and-report", list: "advisory" })
  .map(([tool, severity]) =>
    `[[rules]]\nid = "no-${tool}"\nseverity = "${severity}"\ntool = "mcp__my_files__${tool}"\n`
  )
  .join("\n");

const metaWith = (capabilities) => ({
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});
const YES = { action: "accept", content: { allow: true } };

/** Plays both ends of a relay. The server introduces itself as `reported`, if at all. */
function withRelay({ reported = "", given = undefined }, body) {
  return inWorld({ "belay.toml": RULES }, (world) => {
    const toClient = [];
    const toServer = [];
    const ends = {
      toClient: (line) => toClient.push(JSON.parse(line)),
      toServer: (line) => Promise.resolve(void toServer.push(JSON.parse(line))),
    };
    const relay = new Relay(ends, () => ({ cwd: world.project, env: new Map(Object.entries(world.env)) }), given);
    let id = 0;
    const send = (message) => relay.fromClient(JSON.stringify(message));
    const answer = (result) => {
      relay.fromServer(JSON.stringify({ id, result }));
      return toClient.pop().result;
    };
    /** Gives Belay's own answer, or `undefined` if the call went on to the server. */
    const call = async (name, more = {}) => {
      const params = { name, arguments: {}, _meta: metaWith({ elicitation: { form: {} } }), ...more };
      await send({ id: ++id, method: "tools/call", params });
      const own = toClient.pop();
      return own?.result ?? own;
    };
    if (reported) answer({ _meta: { "io.modelcontextprotocol/serverInfo": { name: reported } } });
    return body({ call, answer, send, toServer });
  });
}

const reply = ({ requestState }, answer) => ({ requestState, inputResponses: { [requestState]: answer } });

Deno.test("a rule matches the reported name, the given name, and a server without a name", async () => {
  for (const names of [{ reported: "my_files" }, { reported: "other", given: "my_files" }, {}]) {
    await withRelay(names, async ({ call, toServer }) => {
      const { resultType, isError, content } = await call("wipe");
      assertEquals([resultType, isError, toServer], ["complete", true, []]);
      assertStringIncludes(content[0].text, "no-wipe");
      assertEquals(await call("read"), undefined);
    });
  }
});

Deno.test("a rule that misses only by the server's name is mentioned once, unless the name was given", async () => {
  await withRelay({ reported: "other" }, async ({ call, answer }) => {
    await call("wipe");
    assertStringIncludes(answer({ content: [] }).content[0].text, "--name");
    await call("wipe");
    assertEquals(answer({ content: [] }).content, []);
  });
  await withRelay({ reported: "other", given: "other" }, async ({ call, answer }) => {
    await call("wipe");
    assertEquals(answer({ content: [] }).content, []);
  });
});

Deno.test("the user's answer lets that call run once, and the server never sees it", () =>
  withRelay({ reported: "my_files" }, async ({ call, toServer }) => {
    assertEquals((await call("publish", reply(await call("publish"), { action: "decline" }))).isError, true);
    const yes = reply(await call("publish"), YES);
    assertEquals((await call("publish", { ...yes, arguments: { all: true } })).resultType, "input_required");
    assertEquals(toServer, []);
    await call("publish", yes);
    assertEquals(toServer.map(({ params }) => Object.keys(params)), [["name", "arguments", "_meta"]]);
    assertEquals((await call("publish", yes)).resultType, "input_required");
  }));

Deno.test("a server's own question neither asks the user again nor loses a note", () =>
  withRelay({ reported: "my_files" }, async ({ call, answer, toServer }) => {
    const question = { resultType: "input_required", requestState: "server" };
    await call("publish", reply(await call("publish"), YES));
    assertEquals(answer(question), question);
    assertEquals(await call("publish", reply(question, YES)), undefined);
    assertEquals(toServer.at(-1).params.requestState, "server");
    assertEquals((await call("publish", reply(question, YES))).resultType, "input_required");

    await call("list");
    assertEquals(answer(question), question);
    await call("list", reply(question, YES));
    assertStringIncludes(answer({ resultType: "complete", content: [] }).content[0].text, "no-list");
  }));

Deno.test("a hold is refused where the client shows no forms", () =>
  withRelay({ reported: "my_files" }, async ({ call }) => {
    for (const capabilities of [{}, { elicitation: { url: {} } }]) {
      assertEquals((await call("publish", { _meta: metaWith(capabilities) })).isError, true);
    }
  }));

Deno.test("a call that was cancelled while the user was asked never runs", () =>
  withRelay({ reported: "my_files" }, async ({ call, send, toServer }) => {
    await send({ id: "first", method: "initialize", params: { capabilities: { elicitation: {} } } });
    const question = await call("publish", { _meta: undefined });
    await send({ method: "notifications/cancelled", params: { requestId: 1 } });
    await send({ id: question.id, result: YES });
    assertEquals(toServer.map(({ method }) => method), ["initialize", "notifications/cancelled"]);
  }));
