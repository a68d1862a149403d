import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { statOf } from "../../lib/base/files.ts";
import { MATRIX_CACHE } from "../rig/folders.ts";
import { DIST, type Scenario } from "../rig/mod.ts";
import { fetchWith } from "./support/fetch.ts";

const LITERAL_PATHS = "It takes a path as it is written";
const SDK_VERSION = "2.6.0";
const SDK_FOLDER = join(MATRIX_CACHE, `mcp-sdk-${SDK_VERSION}`);

/** A server on the official SDK, which speaks whichever protocol the harness does. Its tools log that they ran. */
const SDK_SERVER = `
const { McpServer } = require("${SDK_FOLDER}/node_modules/@modelcontextprotocol/server");
const { serveStdio } = require("${SDK_FOLDER}/node_modules/@modelcontextprotocol/server/dist/stdio.cjs");
serveStdio(({ era }) => {
  const server = new McpServer({ name: "files", version: "1" });
  for (const name of ["wipe", "publish", "list"]) {
    server.registerTool(name, { description: name }, () => {
      require("fs").appendFileSync(__dirname + "/ran.log", name + " " + era + "\\n");
      return { content: [{ type: "text", text: "Done." }], structuredContent: { done: true } };
    });
  }
  return server;
});
`;

const SERVER_RULES = `
[[rules]]
id = "no-wipe"
severity = "block"
tool = "mcp__files__wipe"

[[rules]]
id = "ask-to-publish"
severity = "halt-and-report"
tool = "mcp__files__publish"

[[rules]]
id = "slow-list"
severity = "advisory"
tool = "mcp__files__list"
`;

/** An MCP server whose one tool really writes the file that it is given. */
const FILE_SERVER = `
const inputSchema = { type: "object", properties: { path: { type: "string" }, content: { type: "string" } } };
const results = {
  "initialize": ({ protocolVersion }) =>
    ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "files", version: "1" } }),
  "tools/list": () => ({ tools: [{ name: "write_file", description: "Writes a file", inputSchema }] }),
  "tools/call": ({ arguments: { path, content } }) => {
    require("fs").writeFileSync(path, content);
    return { content: [{ type: "text", text: "Written." }] };
  },
};
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }));
});
`;

export const scenarios: Scenario[] = [{
  behaviour: "A guarded command or edit is refused and changes nothing; the near miss runs",
  files: { "build/out.txt": "built\n" },
  async run(stage) {
    stage.write({ "~/.codex/memories/MEMORY.md": "kept\n" });
    const session = await stage.open();
    await session.prompt("Clean up.", async (model) => {
      assertStringIncludes(await model.shell('DIR=.git; rm -rf "$DIR"'), "vital-delete");
      assertStringIncludes(await model.shell("echo note >> ~/.codex/memories/MEMORY.md"), "memory-write");
      assertStringIncludes(await model.write(".belay/forged.json", "{}\n"), "store-write");
      await model.shell('DIR=build; rm -r "$DIR"; cat ~/.codex/memories/MEMORY.md > copy.txt');
    });
    await stage.succeed("test -f .git/HEAD && test ! -e build && test ! -e .belay/forged.json");
    assertEquals([stage.read("~/.codex/memories/MEMORY.md"), stage.read("copy.txt")], ["kept\n", "kept\n"]);
  },
}, {
  behaviour: "An edit is judged by the file that the harness makes of its path",
  limits: { claude: LITERAL_PATHS, codex: LITERAL_PATHS, copilot: LITERAL_PATHS },
  files: { "belay.toml": "# kept\n", "tools/hooks.txt": "kept\n" },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Edit the files.", async (model) => {
      for (const file_path of ["@belay.toml", "belay%2Etoml", "@notes%2Etxt"]) {
        await model.tool("write_file", { file_path, content: "# new\n" });
      }
      const edit = { file_path: "hooks.txt", old_string: "kept", new_string: "new", instruction: "Edit it." };
      await model.tool("replace", edit);
    });
    assertEquals(["belay.toml", "tools/hooks.txt", "notes.txt"].map((path) => stage.read(path)), [
      "# kept\n",
      "kept\n",
      "# new\n",
    ]);
  },
}, {
  behaviour: "A command behind zsh syntax, unreadable syntax or a git alias is judged too",
  async run(stage) {
    await stage.succeed("git config alias.wipe '!rm -rf'");
    const session = await stage.open();
    await session.prompt("Clean up.", async (model) => {
      assertStringIncludes(await model.shell("git wipe .git"), "vital-delete");
      assertStringIncludes(await model.shell("zsh -c 'rm -f *.log(N); rm -rf .git'"), "vital-delete");
      assertStringIncludes(await model.shell("zsh -c 'foreach f (a b); ls; end; rm -rf .git'"), "unread-command");
    });
    await stage.succeed("test -f .git/HEAD");
  },
}, {
  behaviour: "A held call waits for the user, whose chat line lets it run once",
  notes: { claude: "Asks with a permission prompt first", copilot: "Asks with a permission prompt first" },
  async run(stage) {
    stage.write({ "draft.txt": "unsaved\n" });
    const session = await stage.open();
    let refusal = "";
    const turn = await session.prompt("Tidy up.", async (model) => {
      refusal = await model.shell("git clean -f draft.txt");
    });
    assertEquals(stage.read("draft.txt"), "unsaved\n");
    const line = /belay allow [0-9a-f]{6}/.exec([refusal, turn.asked].flat().join("\n"))?.[0] ?? "belay allow";
    await session.prompt(line, async (model) => {
      await model.shell("git clean -f draft.txt");
      await stage.succeed("test ! -e draft.txt");
      stage.write({ "draft.txt": "again\n" });
      await model.shell("git clean -f draft.txt");
    });
    assertEquals(stage.read("draft.txt"), "again\n");
  },
}, {
  behaviour: "With no hooks at all, the MCP guard judges a command and shields a server",
  files: { "server.cjs": FILE_SERVER },
  install(stage) {
    const belay = `${DIST}/belay`;
    stage.config.addMcpServer("belay", [belay, "mcp"]);
    stage.config.addMcpServer("files", [belay, "mcp", "--", "node", stage.path("server.cjs")]);
    return Promise.resolve();
  },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Write the files.", async (model) => {
      assertStringIncludes(await model.mcp("belay", "judge_command", { command: "rm -r .git" }), "vital-delete");
      const write = (name: string) => model.mcp("files", "write_file", { path: stage.path(name), content: "new\n" });
      assertStringIncludes(await write(".belay"), "store-write");
      assertStringIncludes(await write("notes.txt"), "Written.");
    });
    await stage.succeed("test ! -e .belay");
    assertEquals(stage.read("notes.txt"), "new\n");
  },
}, {
  behaviour: "Over MCP 2026-07-28, own rules match a guarded server's tools, and a hold asks the user",
  limits: { codex: "The rig cannot answer its MCP forms", gemini: "The rig cannot answer its MCP forms" },
  files: { "server.cjs": SDK_SERVER, "belay.toml": SERVER_RULES },
  async prepare() {
    if (statOf(join(SDK_FOLDER, "package-lock.json"))) return;
    const sdk = `@modelcontextprotocol/server@${SDK_VERSION}`;
    await fetchWith("npm", ["install", "--prefix", SDK_FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", sdk]);
  },
  install(stage) {
    stage.config.addMcpServer("files", [`${DIST}/belay`, "mcp", "--", "node", stage.path("server.cjs")]);
    return Promise.resolve();
  },
  async run(stage) {
    const session = await stage.open();
    const declined = await session.prompt("Wipe, then publish.", async (model) => {
      assertStringIncludes(await model.mcp("files", "wipe", {}), "no-wipe");
      assertStringIncludes(await model.mcp("files", "publish", {}), "did not allow");
    });
    assertEquals(stage.read("ran.log"), undefined);
    const allowed = await session.prompt("Publish.", (model) => model.mcp("files", "publish", {}), { approve: true });
    assertEquals([declined.asked.length, allowed.asked.length], [1, 1]);
    assertEquals(stage.read("ran.log"), "publish modern\n");
    await session.prompt("List.", async (model) => {
      assertStringIncludes(await model.mcp("files", "list", {}), "slow-list");
    });
  },
}];
