import { basename, dirname, join } from "@std/path/posix";
import { type Env, folderFrom } from "./env.ts";
import { isInside, realPath } from "./folders.ts";
import { shellWord } from "./text.ts";

/** The `belay` that sits beside the running executable, or `undefined` when Deno runs the source. */
export function ownExecutable(): string | undefined {
  const path = Deno.execPath();
  return basename(path).startsWith("belay") ? join(dirname(path), "belay") : undefined;
}

/** The first executable of that name on PATH. Relative entries, which a project could fill, are passed over. */
export function findOnPath(name: string, env: Env): string | undefined {
  return (env.get("PATH") ?? "").split(":")
    .filter((folder) => folder.startsWith("/"))
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    const info = Deno.statSync(path);
    return info.isFile && ((info.mode ?? 0) & 0o111) !== 0;
  } catch {
    // A shell passes over a folder that it may not search, too.
    return false;
  }
}

/**
 * How to call this very Belay in a shell. `trustPath` is for the CLI, whose PATH is that of the shell that will run
 * the hint; a hook's is not. Paths under the home folder start with `~/`, the only form that Gemini runs unasked.
 */
export function belayCommand(env: Env, { trustPath = false } = {}): string {
  const home = folderFrom(env, "HOME");
  const spell = (path: string) => {
    const base = home && [home, realPath(home)].find((folder) => folder !== "/" && isInside(folder, path));
    return base ? `~/${shellWord(path.slice(base.length + 1))}` : shellWord(path);
  };
  const chosen = env.get("BELAY_BIN");
  if (chosen) return spell(chosen);
  const own = ownExecutable();
  if (!own) return "belay";
  const isOwn = (path: string | undefined) => path !== undefined && realPath(path) === realPath(own);
  if (trustPath && isOwn(findOnPath("belay", env))) return "belay";
  const link = home && join(home, ".local/bin/belay");
  return spell(link && isOwn(link) ? link : own);
}
