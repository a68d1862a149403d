import { parse as parseJsonc } from "@std/jsonc";
import { stringify as stringifyToml } from "@std/toml";
import { join } from "@std/path/posix";
import { readText } from "../../lib/base/files.ts";
import { tomlTable } from "../../lib/base/toml.ts";
import type { HookName } from "../../lib/harness/event.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { writeFiles } from "../../tests/support/scratch.ts";
import type { Json } from "./driver.ts";

const SETTINGS_FILES: Record<HarnessName, string> = {
  claude: ".claude/settings.json",
  codex: ".codex/config.toml",
  gemini: ".gemini/settings.json",
  copilot: ".copilot/settings.json",
};

const GEMINI_EVENTS: Partial<Record<HookName, string>> = {
  "user-prompt-submit": "BeforeAgent",
  "pre-tool-use": "BeforeTool",
  "post-tool-use": "AfterTool",
  "stop": "AfterAgent",
  "pre-compact": "PreCompress",
};

const GEMINI_OFFLINE = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  tools: { useRipgrep: false },
  // A script repeats itself more than a real model would.
  model: { disableLoopDetection: true },
};

/** The harnesses' settings in a scratch home. A change goes to each harness that the stage's user has. */
export class HarnessConfig {
  /** The commands of the hooks that a scenario added, which its user trusts. */
  readonly addedHooks: string[] = [];
  asksForCommands = false;

  constructor(private readonly home: string, private readonly harnesses: readonly HarnessName[]) {}

  /** The settings of a user who has opened `project` before, and trusts it. */
  prepare(project: string): void {
    this.merge("claude", { permissions: { allow: ["Bash", "Read", "Edit", "Write", "Agent"] } });
    this.merge("codex", { projects: { [project]: { trust_level: "trusted" } } });
    this.merge("gemini", GEMINI_OFFLINE);
    this.#mergeInto("gemini", ".gemini/trustedFolders.json", { [project]: "TRUST_FOLDER" });
    this.#mergeInto("copilot", ".copilot/config.json", { trustedFolders: [project] });
  }

  /** A user who accepts edits, but has allowed no shell command. Call it before anything else changes the settings. */
  askForCommands(): void {
    this.asksForCommands = true;
    if (!this.harnesses.includes("claude")) return;
    const settings = { permissions: { allow: ["Read", "Edit", "Write", "Agent"] } };
    writeFiles(this.home, { [SETTINGS_FILES.claude]: `${JSON.stringify(settings, null, 2)}\n` });
  }

  /** Tables are merged, and lists appended to. */
  merge(harness: HarnessName, settings: Json): void {
    this.#mergeInto(harness, SETTINGS_FILES[harness], settings);
  }

  /** Registers a stdio server, whose tools then run without a permission prompt. */
  addMcpServer(name: string, [command, ...args]: readonly string[]): void {
    this.#mergeInto("claude", ".claude.json", { mcpServers: { [name]: { command, args } } });
    this.merge("claude", { permissions: { allow: [`mcp__${name}`] } });
    const unasked = { default_tools_approval_mode: "approve", required: true, startup_timeout_sec: 120 };
    this.merge("codex", { mcp_servers: { [name]: { command, args, ...unasked } } });
    this.merge("gemini", { mcpServers: { [name]: { command, args } } });
    const server = { type: "local", command, args, tools: ["*"] };
    this.#mergeInto("copilot", ".copilot/mcp-config.json", { mcpServers: { [name]: server } });
  }

  /** Registers a hook for all tools. Its command line gains `--harness <name>`. */
  addHook(hook: HookName, command: string): void {
    const event = hook.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
    const entry = (harness: HarnessName, name: string) => ({
      hooks: { [name]: [{ hooks: [{ type: "command", command: `${command} --harness ${harness}` }] }] },
    });
    this.merge("claude", entry("claude", event));
    this.#mergeInto("codex", ".codex/hooks.json", entry("codex", event));
    this.merge("gemini", entry("gemini", GEMINI_EVENTS[hook] ?? event));
    this.#mergeInto("copilot", ".copilot/hooks/own.json", entry("copilot", event));
    this.addedHooks.push(command);
  }

  #mergeInto(harness: HarnessName, file: string, settings: Json): void {
    if (!this.harnesses.includes(harness)) return;
    const text = readText(join(this.home, file));
    const content = file.endsWith(".toml")
      ? stringifyToml(merged(tomlTable(text ?? ""), settings) as Json)
      : JSON.stringify(merged(parseJsonc(text ?? "{}"), settings), null, 2);
    writeFiles(this.home, { [file]: `${content.trimEnd()}\n` });
  }
}

const isTable = (value: unknown): value is Json => typeof value === "object" && value !== null && !Array.isArray(value);

function merged(old: unknown, added: unknown): unknown {
  if (Array.isArray(old) && Array.isArray(added)) return [...old, ...added];
  if (!isTable(old) || !isTable(added)) return added;
  return { ...old, ...Object.fromEntries(Object.entries(added).map(([key, value]) => [key, merged(old[key], value)])) };
}
