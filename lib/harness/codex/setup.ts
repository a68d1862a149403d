import { join } from "@std/path/posix";
import { ancestors, realPath } from "../../base/folders.ts";
import { lines } from "../../base/text.ts";
import { readConfig } from "../config/file.ts";
import { renderGuide } from "../config/guide.ts";
import { parseToml } from "../config/toml.ts";
import { hookTrust } from "./trust.ts";
import { managedObstacles } from "./managed.ts";
import { places } from "./places.ts";
import { dig } from "../payload.ts";
import type { Setup, SiteFolders } from "../parts/setup.ts";

/** A leading `.*` takes the namespace that Codex glues to a tool's name. */
const BEFORE_AND_AFTER = ["Bash", "apply_patch", ".*spawn_agent", ".*create_goal", ".*update_goal", "mcp__.*"];
const ONLY_BEFORE = ["request_user_input", ".*automation_update", ".*add_ad_hoc_note"];
const ONLY_AFTER = ["request_user_input", "request_user_input_async", ".*get_goal", "view_image"];
const SCREENS = ["browser.*", "chrome.*", "computer.*"];
const MAX_SESSION_END_SECONDS = 3;

const folderOf = ({ config, project }: SiteFolders) => project ? join(project, ".codex") : config;

export const setup: Setup = {
  program: "codex",
  hookTrust,
  reloads: false,
  usesMainCheckout: true,
  subscriptions: [
    { event: "SessionStart", hook: "session-start" },
    { event: "UserPromptSubmit", hook: "user-prompt-submit" },
    { event: "PreToolUse", hook: "pre-tool-use", tools: [...BEFORE_AND_AFTER, ...ONLY_BEFORE] },
    { event: "PostToolUse", hook: "post-tool-use", tools: [...BEFORE_AND_AFTER, ...ONLY_AFTER, ...SCREENS] },
    { event: "SubagentStart", hook: "subagent-start" },
    { event: "SubagentStop", hook: "subagent-stop" },
    { event: "Stop", hook: "stop" },
    { event: "PreCompact", hook: "pre-compact" },
    { event: "PostCompact", hook: "post-compact" },
    { event: "SessionEnd", hook: "session-end" },
  ],

  // Trust is stored under this path. Codex resolves the links in CODEX_HOME, but not those in its default.
  userFolder: (env) => env.get("CODEX_HOME") ? realPath(places.userFolder(env)) : places.userFolder(env),
  trustBasis: ({ config }) => `${join(config, "config.toml")} holds the hash of every entry`,

  hooksFile: (site) => ({ path: join(folderOf(site), "hooks.json"), allowsComments: false }),

  handler: ({ hook, command, timeoutSeconds, status }) => ({
    type: "command",
    command,
    timeout: hook === "session-end" ? MAX_SESSION_END_SECONDS : timeoutSeconds,
    statusMessage: status,
  }),

  files: (site, { skill }) => ({ [join(folderOf(site), "skills", skill.name, "SKILL.md")]: renderGuide(skill) }),

  permissionLimits: "only those that read, and outside its sandbox",

  // An allowed command runs outside the sandbox. So no rule covers one that writes, nor a bare name that PATH decides.
  permissionRules({ config }, { paths, reading }) {
    const rule = (words: string) =>
      `prefix_rule(pattern=${JSON.stringify([paths, ...words.split(" ")])}, decision="allow")`;
    return { path: join(config, "rules/belay.rules"), text: `${lines(...reading.map(rule))}\n` };
  },

  obstacles({ config, project }, folder) {
    const path = join(config, "config.toml");
    const settings = parseToml(path, readConfig(path));
    const isTrusted = (root: string) => {
      const levels = ancestors(realPath(root)).map((place) => dig(settings, "projects", place, "trust_level"));
      return levels.find(Boolean) === "trusted";
    };
    const local = folder && isTrusted(folder) && join(folder, ".codex/config.toml");
    const layers = [{ path, settings }];
    if (local) layers.unshift({ path: local, settings: parseToml(local, readConfig(local)) });
    const deciding = layers.find(({ settings }) => hooksFlag(settings) !== undefined);

    const found = managedObstacles();
    if (hooksFlag(deciding?.settings) === false) {
      const what = `${deciding?.path} turns the hooks feature off, so no hook runs`;
      found.push({ kind: "switch", isFatal: true, what, remedy: "Set hooks = true under [features] there." });
    }
    if (project && !isTrusted(project)) {
      const what = `Codex does not trust ${project}, so it loads no hook from there`;
      found.push({ kind: "trust", isFatal: true, what, remedy: "Start codex in that folder and trust it." });
    }
    return found;
  },
};

/** `codex_hooks` is the flag's older name. */
function hooksFlag(settings: unknown): unknown {
  return dig(settings, "features", "hooks") ?? dig(settings, "features", "codex_hooks");
}
