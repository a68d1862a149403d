import { join } from "@std/path/posix";
import { isInside, realPath } from "../../base/folders.ts";
import { readConfig } from "../config/file.ts";
import { renderGuide } from "../config/guide.ts";
import { parseJson } from "../config/json.ts";
import type { Obstacle, Setup, SiteFolders } from "../parts/setup.ts";
import { listAt } from "../payload.ts";
import { managedObstacles } from "./managed.ts";
import { repositoryRules } from "./permissions.ts";
import { HOOKS_FILE, places } from "./places.ts";
import { sandboxObstacles } from "./sandbox.ts";

/** An MCP tool is `<server>-<tool>`. `Edit` covers `apply_patch`. */
const BEFORE_AND_AFTER = ["Bash", "Write", "Edit", "Read", "Agent", "AskUserQuestion", ".*-.*"];
const ONLY_BEFORE = ["manage_schedule", "store_memory"];
/** No built-in rule judges these, but a user's own rule can. */
const FOR_OWN_RULES = ["WebFetch", "WebSearch", "skill"];
const REVIEWER_TOOLS = ["view", "grep", "glob", "bash"];
const WARN_UNGUARDED =
  "{ echo 'Belay cannot start, so nothing is guarded. In a terminal, run: belay doctor' >&2; exit 2; }";

const folderOf = ({ config, project }: SiteFolders) => project ? join(project, places.projectFolder) : config;

export const setup: Setup = {
  program: "copilot",
  reloads: false,
  usesMainCheckout: false,
  // Spelt this way, the events have payloads and tool names much like Claude Code's.
  subscriptions: [
    { event: "SessionStart", hook: "session-start" },
    { event: "UserPromptSubmit", hook: "user-prompt-submit" },
    { event: "PreToolUse", hook: "pre-tool-use", tools: [...BEFORE_AND_AFTER, ...ONLY_BEFORE, ...FOR_OWN_RULES] },
    { event: "PostToolUse", hook: "post-tool-use", tools: [...BEFORE_AND_AFTER, "exit_plan_mode"] },
    { event: "PostToolUseFailure", hook: "post-tool-use", tools: ["Bash", "Agent"] },
    { event: "SubagentStart", hook: "subagent-start" },
    { event: "SubagentStop", hook: "subagent-stop" },
    { event: "Stop", hook: "stop" },
    { event: "PreCompact", hook: "pre-compact" },
    { event: "SessionEnd", hook: "session-end" },
  ],

  userFolder: places.userFolder,
  trustBasis: ({ project }) => project ? `${project} is a trusted folder` : "the user's hooks need no trust",
  hooksFile: (site) => ({ path: join(folderOf(site), HOOKS_FILE), allowsComments: false }),

  handler: ({ hook, command, timeoutSeconds }) => ({
    type: "command",
    // Copilot CLI refuses a call whose hook fails, as a missing executable does, and shows an error only for status 2.
    command: `${command} || ${hook === "session-start" ? WARN_UNGUARDED : "true"}`,
    timeout: timeoutSeconds,
  }),

  files: (site, { skill, reviewer }) => ({
    [join(folderOf(site), "skills", skill.name, "SKILL.md")]: renderGuide(skill),
    [join(folderOf(site), "agents", `${reviewer.name}.agent.md`)]: renderGuide(reviewer, {
      tools: JSON.stringify(REVIEWER_TOOLS),
    }),
  }),

  permissionRules: () => ({ at: [], items: [] }),
  permissionLimits: "it has no rule for all repositories, so it asks until you run `belay permit` in one",
  repositoryRules,

  obstacles(site, folder, env) {
    const isTrusted = folder !== undefined && trusts(site, folder);
    const sandbox = sandboxObstacles(readJson(join(site.config, "settings.json")), site, env);
    const found = [...managedObstacles(), ...switchedOff(site, isTrusted ? folder : undefined), ...sandbox];
    if (site.project && !isTrusted) {
      const what = `Copilot CLI does not trust ${folder}, so it loads no hook from there`;
      found.push({ kind: "trust", isFatal: true, what, remedy: "Start copilot there and trust it." });
    }
    return found;
  },
};

function readJson(path: string): Record<string, unknown> {
  return parseJson({ path, allowsComments: true }, readConfig(path));
}

function trusts({ config }: SiteFolders, folder: string): boolean {
  const trusted = listAt(readJson(join(config, "config.json")), "trustedFolders");
  return trusted.some((path) => isInside(realPath(String(path)), realPath(folder)));
}

function switchedOff(site: SiteFolders, trustedFolder: string | undefined): Obstacle[] {
  const ofProject = ["settings.local.json", "settings.json"]
    .flatMap((name) => trustedFolder ? [join(trustedFolder, places.projectFolder, "copilot", name)] : []);
  const deciding = [...ofProject, join(site.config, "settings.json")]
    .map((path) => ({ path, off: readJson(path).disableAllHooks }))
    .find(({ off }) => off !== undefined);
  if (deciding?.off !== true) return [];
  const what = `${deciding.path} sets disableAllHooks, so no hook runs`;
  return [{ kind: "switch", isFatal: true, what, remedy: "Remove that setting." }];
}
