import { resolve } from "@std/path/posix";
import { type Env, folderFrom } from "../../base/env.ts";
import { statOf } from "../../base/files.ts";
import { once } from "../../base/once.ts";
import { HARNESSES } from "../../harness/harness.ts";
import type { HarnessName } from "../../harness/names.ts";
import { installedSkills, type Skill } from "./skills.ts";

const FENCED_CODE = /^[ \t]*(?<fence>`{3,}(?![^\n]*`)|~{3,})[^]*?(?:^[ \t]*\k<fence>[`~]*|$(?![^]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`+)(?!`)[^]*?(?<!`)\k<ticks>(?!`)/;
const LINK = /\[(?<label>[^[\]\n]{1,200})\]\((?<target>[^()\n]{0,2000})\)/;
const URL_TEXT = /\bhttps?:\/\/\S+/;
const BARE = /(?<![\w$\\/])\$(?<bare>\w[\w-]*(?::[\w-]+)?)(?![\w/-])/;

/** Code and addresses are matched too, so that nothing inside them is taken for a mention. */
const PARTS = new RegExp([FENCED_CODE, CODE_SPAN, LINK, URL_TEXT, BARE].map(({ source }) => source).join("|"), "gm");

type Part = Partial<Record<"label" | "target" | "bare", string>>;

/** `message` with each `$name`, and each link to a skill that is not there, pointing at the installed skill. */
export function repairMentions(message: string, harness: HarnessName, cwd: string, env: Env): string {
  const skills = once(() => installedSkills(harness, cwd, env));
  return message.replace(PARTS, (text, ...details) => {
    const part: Part = details.at(-1);
    const name = part.bare ?? nameInDeadLink(part, cwd, env);
    const skill = name && skills().get(name);
    return skill ? mentionOf(skill, harness) : text;
  });
}

function nameInDeadLink({ label = "", target = "" }: Part, cwd: string, env: Env): string | undefined {
  const path = target.trim().replace(/^<(.*)>$/, "$1").replace(/^(?:skill|file):\/\//, "");
  if (/^\w+:\/\//.test(path)) return undefined;
  const name = label.startsWith("$") ? label.slice(1) : /([^/]+)\/SKILL\.md$/.exec(path)?.[1];
  return name && !isFile(resolve(cwd, path.replace(/^~(?=\/)/, folderFrom(env, "HOME") ?? "~"))) ? name : undefined;
}

function isFile(path: string): boolean {
  try {
    return statOf(path)?.isFile ?? false;
  } catch {
    // A path that is too long or may not be searched is as dead to the subagent as a missing one.
    return false;
  }
}

function mentionOf({ name, path }: Skill, harness: HarnessName): string {
  const { skillTool } = HARNESSES[harness].delegation;
  // A parenthesis would end the link early.
  const mention = /[()\n]/.test(path) ? `$${name}` : `[$${name}](${path})`;
  return skillTool ? `${mention} (load it with the ${skillTool} tool)` : mention;
}
