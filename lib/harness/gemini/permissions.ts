import { join } from "@std/path/posix";
import { lines } from "../../base/text.ts";
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import type { Permit, RepositoryRules } from "../parts/setup.ts";
import { listAt } from "../payload.ts";

// Gemini CLI matches a pattern against the command as a JSON string, which a NUL follows.
// It refuses a pattern that repeats a group or has over 2,048 characters, so an optional part is written `(|part)`.
const SESSION_FLAG = String.raw`(| --session=[\w-]+)`;
/** The hook puts this in front of a line with several calls. Each of them is still matched by itself. */
const SESSION_EXPORT = String.raw`export BELAY_SESSION=[\w-]+[;"]`;
/** A plan is passed as a here-document, which counts as a redirection. */
const HERE_DOCUMENT = String.raw`[^<>\x00]*<<`;
/** No pattern can find a here-document's end, so only a text without these signs is sure to redirect nothing more. */
const NO_MORE_REDIRECTION = String.raw`[^<>\x00]*\x00`;

/** Outside the folder of the user's policies, so that it counts only where a project's settings name it. */
const PERMIT_FILE = "belay/permit.toml";
const POLICY_PATHS = ["policyPaths"];

/** `runsCode` says that the permit lets any command run anyway, so that a plan need not be kept free of `<` and `>`. */
export function policyText({ programs, allowed, bare }: Permit, { runsCode = false } = {}): string {
  const belay = `(${programs.map((program) => program.replace(/[^\w/~]/g, "\\$&")).join("|")})`;
  // The hook puts the session's flag after the first word.
  const withArguments = allowed.map((words) => words.replace(" ", `${SESSION_FLAG} `)).join("|");
  const alone = bare.map((words) => words.replace(/^\S+/, `$&${SESSION_FLAG}`)).join("|");
  return [
    rule(`${belay} ((${withArguments})[ "]|(${alone})")`),
    rule(SESSION_EXPORT),
    rule(`${belay} (${withArguments}) ${HERE_DOCUMENT}${runsCode ? "" : NO_MORE_REDIRECTION}`, true),
  ].join("\n");
}

function rule(pattern: string, allowsRedirection = false): string {
  const text = lines(
    "[[rule]]",
    'toolName = "run_shell_command"',
    'decision = "allow"',
    `priority = ${allowsRedirection ? 101 : 100}`,
    // In YOLO mode a rule that fits would make Gemini CLI ask about a redirection, and plan mode must stay read-only.
    'modes = ["default", "autoEdit"]',
    allowsRedirection && "allowRedirection = true",
    `commandRegex = ${JSON.stringify(pattern)}`,
  );
  return `${text}\n`;
}

function settingsFile(folder: string) {
  return { path: join(folder, "settings.json"), allowsComments: true };
}

function policyPathsIn(folder: string): unknown[] {
  const file = settingsFile(folder);
  return listAt(parseJson(file, readConfig(file.path)), ...POLICY_PATHS);
}

/** Gemini CLI reads `~` as the folder above its own, wherever GEMINI_CLI_HOME puts that. */
const inUserFolder = (name: string) => `~/.gemini/${name}`;

// It loads no policy from a project's folder, and `tools.allowed` would refuse every other shell command.
export const repositoryRules: RepositoryRules = {
  alsoAllows: "A line that passes such a command a here-document may also redirect its output to a file.",

  write({ config, project }, permit) {
    const folder = join(project, ".gemini");
    // Any `policyPaths` takes the place of the folder of the user's policies, so a first one must name that too.
    const [policies, ours] = [inUserFolder("policies"), inUserFolder(PERMIT_FILE)];
    const named = [...policyPathsIn(config), ...policyPathsIn(folder)].filter((path) => path !== ours);
    const loadsUserPolicies = !named.length || named.includes(policies);
    return {
      file: settingsFile(folder),
      at: POLICY_PATHS,
      items: loadsUserPolicies ? [policies, ours] : [ours],
      ownFile: { path: join(config, PERMIT_FILE), text: policyText(permit, { runsCode: true }) },
    };
  },

  allowChecks: ({ project }) => policyPathsIn(join(project, ".gemini")).includes(inUserFolder(PERMIT_FILE)),
};
