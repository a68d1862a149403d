/** The part of a repository's own configuration that its scratch copy gets. */
import type { Env } from "../../base/env.ts";
import { askGit } from "../../base/git.ts";

/** What checks ask for. None of these names a program to run, or a place that git writes to. */
const KEPT = [
  "remote\\..+\\.(url|fetch)",
  "url\\..+\\.insteadof",
  "branch\\..+\\.(remote|merge)",
  "submodule\\..+\\.(url|active)",
  "user\\.(name|email)",
  "core\\.(autocrlf|eol|filemode|excludesfile)",
];

/** Gives text for the copy's `.git/config`. Each remote can be read there, but a push to it fails. */
export async function settingsForCopy(root: string, env: Env): Promise<string> {
  const pattern = `^(${KEPT.join("|")})$`;
  const listed = await askGit(root, ["config", "--local", "--includes", "-z", "--get-regexp", pattern], env);
  return listed.split("\0").filter(Boolean).map((record) => {
    const [key = "", ...lines] = record.split("\n");
    // A key without a value is git's way to write "true".
    const setting = entry(key, lines.length > 0 ? lines.join("\n") : "true");
    return /^remote\..+\.url$/.test(key) ? setting + entry(key.replace(/url$/, "pushurl"), "/dev/null") : setting;
  }).join("");
}

function entry(key: string, value: string): string {
  const [section, ...middle] = key.split(".");
  const name = middle.pop();
  const subsection = middle.length > 0 ? ` ${inQuotes(middle.join("."))}` : "";
  return `[${section}${subsection}]\n\t${name} = ${inQuotes(value)}\n`;
}

function inQuotes(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
