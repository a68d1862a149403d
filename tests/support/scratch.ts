import { dirname, join } from "@std/path/posix";
import { sleep } from "../../lib/base/deadline.ts";

/** Runs `body` in a new temporary folder, and removes the folder afterwards. */
export async function inScratch(body: (folder: string) => unknown) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "belay-test-" }));
  try {
    await body(folder);
  } finally {
    await removeScratch(folder);
  }
}

/** A checkpoint or an index that a hook handed to the background may still be writing. */
async function removeScratch(folder: string, tries = 50) {
  try {
    Deno.removeSync(folder, { recursive: true });
  } catch (error) {
    if (!tries) throw error;
    await sleep(100);
    await removeScratch(folder, tries - 1);
  }
}

/** Writes files by relative path. One that starts with `#!` becomes executable. */
export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, content, content.startsWith("#!") ? { mode: 0o755 } : {});
  }
}

/** Runs git with none of the machine's configuration, and gives its trimmed output. */
export function git(cwd: string, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: Deno.env.get("PATH")!, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const result = new Deno.Command("git", { args: [...identity, ...args], cwd, env, clearEnv: true }).outputSync();
  if (!result.success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(result.stderr)}`);
  return new TextDecoder().decode(result.stdout).trim();
}

/** Makes `folder` a repository on `main` with `files` committed. */
export function makeRepository(folder: string, files: Record<string, string> = {}) {
  Deno.mkdirSync(folder, { recursive: true });
  writeFiles(folder, files);
  git(folder, "init", "-q", "-b", "main");
  git(folder, "add", "-A");
  git(folder, "commit", "-q", "--allow-empty", "-m", "Start");
}

export const REPOSITORY = join(import.meta.dirname!, "../..");
export const FIXTURES = join(REPOSITORY, "tests/fixtures");
