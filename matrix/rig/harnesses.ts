import { arch, platform } from "node:process";
import { ensureDirSync } from "@std/fs";
import { join } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { readText } from "../../lib/base/files.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { REPOSITORY } from "./folders.ts";

export const PINNED: Record<HarnessName, { name: string; version: string }> = {
  claude: { name: "@anthropic-ai/claude-code", version: "2.1.358" },
  codex: { name: "@openai/codex", version: "0.177.3" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0" },
  copilot: { name: "@github/copilot", version: "1.0.102" },
};

const CACHE = join(REPOSITORY, ".cache/harnesses");

const packageFolder = (harness: HarnessName) => join(CACHE, "node_modules", PINNED[harness].name);

export function nodeExecutable(): string {
  const node = findOnPath("node", Deno.env);
  if (!node) throw new BelayError("The harnesses need Node.js 20 or later, and there is no `node` on PATH.");
  return node;
}

/** The words that start a harness, whatever the stage's PATH holds. */
export function harnessCommand(harness: HarnessName): string[] {
  const folder = packageFolder(harness);
  // These packages only lead to an executable in the one for this platform.
  if (harness === "claude" || harness === "copilot") return [`${folder}-${platform}-${arch}/${harness}`];
  return [nodeExecutable(), join(folder, harness === "codex" ? "bin/codex.js" : "bundle/gemini.js")];
}

/** Fetches the pinned versions that the cache lacks. */
export async function fetchHarnesses(harnesses: readonly HarnessName[]): Promise<void> {
  const missing = harnesses.filter((harness) => !isCached(harness))
    .map((harness) => `${PINNED[harness].name}@${PINNED[harness].version}`);
  if (missing.length === 0) return;
  if (!findOnPath("npm", Deno.env)) throw new BelayError("The harnesses come from npm, and there is no `npm` on PATH.");
  console.error(`Installing ${missing.join(", ")} into .cache/harnesses`);
  ensureDirSync(CACHE);
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  const args = ["install", "--prefix", CACHE, "--save-exact", "--ignore-scripts", ...quiet, ...missing];
  const { success } = await new Deno.Command("npm", { args, cwd: CACHE, stdout: "null" }).spawn().status;
  if (!success) throw new BelayError(`npm could not install ${missing.join(", ")}.`);
}

function isCached(harness: HarnessName): boolean {
  const manifest = readText(join(packageFolder(harness), "package.json"));
  return manifest !== undefined && JSON.parse(manifest).version === PINNED[harness].version;
}
