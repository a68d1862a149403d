import { dirname, join } from "@std/path/posix";
import { ancestors, realPath } from "../../base/folders.ts";
import { VERSION } from "../../base/version.ts";
import { readConfig } from "../config/file.ts";
import { renderGuide } from "../config/guide.ts";
import { parseJson } from "../config/json.ts";
import { whyDropped } from "../hook_config.ts";
import { contract } from "./contract.ts";
import { managedObstacles } from "./managed.ts";
import { policyText, repositoryRules } from "./permissions.ts";
import { places } from "./places.ts";
import { sandboxObstacles } from "./sandbox.ts";
import { dig, listAt } from "../payload.ts";
import type { Obstacle, Setup, SiteFolders } from "../parts/setup.ts";

const EXTENSION = "belay";
const ACTIONS = ["run_shell_command", "write_file", "replace", "invoke_agent", "ask_user", "mcp_.*"];
const BEFORE_AND_AFTER = [...ACTIONS, "read_file", "web_fetch", "google_web_search"];
const ONLY_BEFORE = ["complete_task", "save_memory", "activate_skill"];
const REVIEWER_TOOLS = ["read_file", "list_directory", "glob", "grep_search", "run_shell_command"];

/** For a user, an extension: an untrusted folder disables the hooks in the user's settings, but not an extension's. */
const folderOf = ({ config, project }: SiteFolders) =>
  project ? join(project, ".gemini") : join(config, "extensions", EXTENSION);

export const setup: Setup = {
  program: "gemini",
  reloads: false,
  usesMainCheckout: false,
  subscriptions: [
    { event: "SessionStart", hook: "session-start" },
    { event: "BeforeAgent", hook: "user-prompt-submit" },
    { event: "BeforeTool", hook: "pre-tool-use", tools: [...BEFORE_AND_AFTER, ...ONLY_BEFORE] },
    { event: "AfterTool", hook: "post-tool-use", tools: [...BEFORE_AND_AFTER, "exit_plan_mode"] },
    { event: "AfterAgent", hook: "stop" },
    // "auto" fires before every model turn.
    { event: "PreCompress", hook: "pre-compact", matcher: "manual" },
    { event: "SessionEnd", hook: "session-end" },
  ],

  userFolder: places.userFolder,
  trustBasis: ({ project }) => project ? `${project} is a trusted folder` : "an extension's hooks need no folder trust",

  hooksFile: (site) => ({
    path: join(folderOf(site), site.project ? "settings.json" : "hooks/hooks.json"),
    allowsComments: Boolean(site.project),
  }),

  handler: ({ hook, command, timeoutSeconds, status }) => ({
    type: "command",
    name: `belay-${hook}`,
    description: status,
    // Gemini expands `$NAME` even inside single quotes, unless the quotes close in between.
    // It also takes exit status 2 or more, as from a missing executable, for a refusal.
    command: `${command.replaceAll("$", () => "$''")} || true`,
    timeout: timeoutSeconds * 1000,
  }),

  files(site, { skill, reviewer }) {
    const folder = folderOf(site);
    const manifest = { name: EXTENSION, version: VERSION, description: "Belay's hooks, skill and plan reviewer" };
    const tools = JSON.stringify(REVIEWER_TOOLS);
    return {
      ...(!site.project && { [join(folder, "gemini-extension.json")]: `${JSON.stringify(manifest, null, 2)}\n` }),
      [join(folder, "skills", skill.name, "SKILL.md")]: renderGuide(skill),
      [join(folder, "agents", `${reviewer.name}.md`)]: renderGuide(reviewer, { tools }),
    };
  },

  // Only the user's own policies can allow a command; an extension's cannot.
  permissionRules: ({ config }, permit) => ({ path: join(config, "policies/belay.toml"), text: policyText(permit) }),
  repositoryRules,

  obstacles(site, folder, env) {
    const layer = (path: string) => ({ path, settings: readJson(path) });
    const user = layer(join(site.config, "settings.json"));
    const asksTrust = dig(user.settings, "security", "folderTrust", "enabled") !== false;
    const level = folder && asksTrust ? trustLevel(site, folder) : "TRUST_FOLDER";
    const isTrusted = level === "TRUST_FOLDER" || level === "TRUST_PARENT";
    const layers = folder && isTrusted ? [layer(join(folder, ".gemini/settings.json")), user] : [user];
    const sandbox = sandboxObstacles(layers.map(({ settings }) => settings), env);
    const found = [...managedObstacles(env), ...switchedOff(layers), ...sandbox];
    const dropped = whyDropped(contract, readConfig(user.path) ?? "{}");
    if (dropped) {
      const what = `${user.path}, line ${dropped.line}: Gemini CLI cannot load it, as ${dropped.reason}`;
      found.push({ kind: "switch", isFatal: true, what, remedy: "Correct that line." });
    }
    if (!site.project && isExtensionDisabled(site, folder ?? dirname(site.config))) {
      const remedy = `Run: gemini extensions enable ${EXTENSION}`;
      found.push({ kind: "switch", isFatal: true, what: `the ${EXTENSION} extension is disabled`, remedy });
    }
    if (site.project ? !isTrusted : level === "DO_NOT_TRUST") {
      const effect = site.project
        ? "so it loads no hook from there"
        : "so only an extension's hooks, like Belay's, run";
      const what = `Gemini CLI does not trust ${folder}, ${effect}`;
      found.push({ kind: "trust", isFatal: Boolean(site.project), what, remedy: "Start gemini there and trust it." });
    }
    return found;
  },
};

function readJson(path: string): Record<string, unknown> {
  return parseJson({ path, allowsComments: true }, readConfig(path));
}

/** `layers` has the most specific first. */
function switchedOff(layers: { path: string; settings: unknown }[]): Obstacle[] {
  const found: string[] = [];
  const enabled = (layer?: { settings: unknown }) => dig(layer?.settings, "hooksConfig", "enabled");
  const deciding = layers.find((layer) => enabled(layer) !== undefined);
  if (enabled(deciding) === false) found.push(`${deciding?.path} sets hooksConfig.enabled to false, so no hook runs`);
  for (const { path, settings } of layers) {
    const names = listAt(settings, "hooksConfig", "disabled").filter((name) => /^belay-[a-z-]+$/.test(String(name)));
    if (names.length) found.push(`${path} lists ${names.join(", ")} under hooksConfig.disabled`);
  }
  return found.map((what) => ({ kind: "switch", isFatal: true, what, remedy: "Remove that setting." }));
}

/** The rule for the nearest folder decides. `TRUST_PARENT` is stored under a child of the folder that it trusts. */
function trustLevel({ config }: SiteFolders, folder: string): unknown {
  const rules = new Map(
    Object.entries(readJson(join(config, "trustedFolders.json")))
      .map(([path, level]) => [realPath(level === "TRUST_PARENT" ? join(path, "..") : path), level]),
  );
  return ancestors(realPath(folder)).map((place) => rules.get(place)).find(Boolean);
}

/** Overrides are folders, with `!` to disable and a final `*` to include subfolders. The last that fits decides. */
function isExtensionDisabled({ config }: SiteFolders, folder: string): boolean {
  const overrides = listAt(readJson(join(config, "extensions/extension-enablement.json")), EXTENSION, "overrides");
  const fits = (rule: string) =>
    rule.endsWith("*") ? `${folder}/`.startsWith(rule.slice(0, -1)) : rule === `${folder}/`;
  return overrides.map(String).findLast((rule) => fits(rule.replace(/^!/, "")))?.startsWith("!") ?? false;
}
