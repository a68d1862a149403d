import { join } from "@std/path/posix";
import { readConfig } from "../config/file.ts";
import { renderGuide } from "../config/guide.ts";
import { parseJson } from "../config/json.ts";
import { whyDropped } from "../hook_config.ts";
import { contract } from "./contract.ts";
import { managedObstacles } from "./managed.ts";
import { allowRules, repositoryRules } from "./permissions.ts";
import { places } from "./places.ts";
import type { Obstacle, Setup, SiteFolders, Subscription } from "../parts/setup.ts";

const EDITS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const SHELLS = ["Bash", "PowerShell"];
const LATER_WORK = ["CronCreate", "RemoteTrigger", "ProposeGoal"];
const BEFORE_AND_AFTER = [...SHELLS, ...EDITS, ...LATER_WORK, "Agent", "AskUserQuestion", "mcp__.*"];
const ONLY_BEFORE = ["Monitor", "CronDelete", "ScheduleWakeup", "ExitWorktree"];
/** No built-in rule judges these, but a user's own rule can. */
const FOR_OWN_RULES = ["WebFetch", "WebSearch", "Skill", "Workflow", "SendMessage", "Artifact"];

/** Where keys and credentials may lie. The guards decide; these only spare every other read a hook. */
const MAY_BE_SECRET = ["~/.*", "//**/id_*", "//**/*.pem", "//**/*.key", "//**/*.p8", "//**/*service*account*.json"];
/** Reading a plan or looking at an image is evidence. */
const PLANS_AND_IMAGES = ["plan", "png", "jp*g", "gif", "webp"].map((ending) => `//**/*.${ending}`);

/** A handler takes only one rule, so each pattern is an entry. */
function readsOf(patterns: string[], event: string, hook: Subscription["hook"]): Subscription[] {
  return patterns.map((pattern) => ({ event, hook, tools: ["Read"], condition: `Read(${pattern})` }));
}

const folderOf = ({ config, project }: SiteFolders) => project ? join(project, ".claude") : config;

export const setup: Setup = {
  program: "claude",
  reloads: true,
  usesMainCheckout: false,
  subscriptions: [
    { event: "SessionStart", hook: "session-start" },
    { event: "UserPromptSubmit", hook: "user-prompt-submit" },
    { event: "PreToolUse", hook: "pre-tool-use", tools: [...BEFORE_AND_AFTER, ...ONLY_BEFORE, ...FOR_OWN_RULES] },
    ...readsOf(MAY_BE_SECRET, "PreToolUse", "pre-tool-use"),
    // A skill's inline commands run as it loads, with no PreToolUse.
    { event: "PreSkillShellCommand", hook: "pre-tool-use" },
    { event: "PostToolUse", hook: "post-tool-use", tools: [...BEFORE_AND_AFTER, "ExitPlanMode"] },
    ...readsOf(PLANS_AND_IMAGES, "PostToolUse", "post-tool-use"),
    { event: "PostToolUseFailure", hook: "post-tool-use", tools: [...SHELLS, "Agent"] },
    { event: "SubagentStart", hook: "subagent-start" },
    // Compaction fires it too, with an empty agent type.
    { event: "SubagentStop", hook: "subagent-stop", matcher: ".+" },
    { event: "Stop", hook: "stop" },
    { event: "PreCompact", hook: "pre-compact" },
    { event: "PostCompact", hook: "post-compact" },
    { event: "SessionEnd", hook: "session-end" },
  ],

  userFolder: places.userFolder,
  trustBasis: () => "Claude Code asks about the folder, and has no trust step for each hook",

  // Of a project's two files, only the local one is loaded when a session starts in a subfolder.
  hooksFile: (site) => ({
    path: join(folderOf(site), site.project ? "settings.local.json" : "settings.json"),
    allowsComments: false,
  }),

  handler: ({ command, condition, timeoutSeconds, status }) => ({
    type: "command",
    ...(condition && { if: condition }),
    command,
    timeout: timeoutSeconds,
    statusMessage: status,
  }),

  files: (site, { skill, reviewer }) => ({
    [join(folderOf(site), "skills", skill.name, "SKILL.md")]: renderGuide(skill),
    [join(folderOf(site), "agents", `${reviewer.name}.md`)]: renderGuide(reviewer, { tools: "Read, Grep, Glob, Bash" }),
  }),

  permissionRules: (_site, permit) => allowRules(permit),
  repositoryRules,

  obstacles({ config }, folder): Obstacle[] {
    const local = folder ? [join(folder, ".claude/settings.local.json"), join(folder, ".claude/settings.json")] : [];
    const mostSpecificFirst = [...local, join(config, "settings.json")];
    const deciding = mostSpecificFirst
      .map((path) => ({ path, text: readConfig(path) ?? "{}" }))
      .filter(({ text }) => !whyDropped(contract, text))
      .map(({ path, text }) => ({ path, off: parseJson({ path, allowsComments: false }, text).disableAllHooks }))
      .find(({ off }) => off !== undefined);
    const managed = managedObstacles(config);
    if (deciding?.off !== true) return managed;
    const what = `${deciding.path} sets disableAllHooks, so no hook runs`;
    return [...managed, { kind: "switch", isFatal: true, what, remedy: "Remove that setting." }];
  },
};
