import { assertEquals } from "@std/assert";
import { statOf } from "../../../lib/base/files.ts";
import { Session } from "../../../lib/session/session.ts";
import { unseenVisualEdits, visualsDocument } from "../../../lib/session/visuals.ts";
import { FIXTURES } from "../../support/scratch.ts";
import { type Agent, inWorld, testEachHarness } from "../../support/world.ts";

const sessionOf = (agent: Agent) => Session.open(agent.id, new Map(Object.entries(agent.world.env)))!;
const unseen = (agent: Agent) => unseenVisualEdits(sessionOf(agent));

const IMAGE_VIEWS = {
  claude: "PostToolUse-Read-image",
  codex: "PostToolUse-view_image",
  gemini: "AfterTool-read_file-image",
  copilot: "PostToolUse-Read-image",
};

function viewImage(agent: Agent) {
  const capture = Deno.readTextFileSync(`${FIXTURES}/payloads/${agent.harness}/${IMAGE_VIEWS[agent.harness]}.json`);
  const { tool_name, tool_input, tool_response, tool_result } = JSON.parse(capture);
  return agent.hook("post-tool-use", { tool_name, tool_input, tool_response, tool_result });
}

testEachHarness("a look covers the edits before it, not those after", {}, async (agent) => {
  await agent.edit("index.html", "<p>");
  await agent.beforeShell("echo 'p {}' >> site/Main.CSS");
  await agent.edit("index.html", "<p>Hello");
  assertEquals(unseen(agent), ["site/Main.CSS", "index.html"]);
  await viewImage(agent);
  assertEquals(unseen(agent), []);
  await agent.edit("App.tsx", "<App />");
  assertEquals(unseen(agent), ["App.tsx"]);
  assertEquals(unseen(await agent.world.started(agent.harness)), []);
});

Deno.test("browser and computer-use tools are looks, unless they fail or show nothing", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const call = (tool_name: string, isError = false) =>
      agent.hook("post-tool-use", { tool_name, tool_input: {}, tool_response: { content: [], isError } });
    for (
      const tool of [
        "mcp__playwright__browser_snapshot",
        "browser:control-in-app-browser",
        "chrome:control-chrome",
        "computer-use:computer-use",
      ]
    ) {
      await agent.edit("logo.svg", "<svg/>");
      await Promise.all([call(tool, true), call("mcp__playwright__browser_close"), call("mcp__db__query")]);
      assertEquals(unseen(agent), ["logo.svg"]);
      await call(tool);
      assertEquals(unseen(agent), [], tool);
    }
  }));

Deno.test("nothing is stored for other files, reads, refused calls or a look with no edit", () =>
  inWorld({ "index.html": "" }, async (world) => {
    const agent = await world.started();
    await agent.edit("notes.css.md", "text");
    await agent.beforeShell("cat index.html > copy.txt");
    await agent.beforeShell(`cp index.html ${world.folder}/outside.html`);
    await agent.beforeShell("echo > index.html; rm -r .belay");
    await viewImage(agent);
    assertEquals(statOf(visualsDocument(sessionOf(agent)).path), undefined);
  }));
