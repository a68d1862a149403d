/** Which folder a checkpoint covers. */
import { type Env, folderFrom } from "../base/env.ts";
import { lstatOf } from "../base/files.ts";
import { ancestors, realPath } from "../base/folders.ts";
import { findRepository } from "../base/repository.ts";
import { isHomeOrAbove } from "../tree/listing.ts";
import { vaultFolder } from "./vault.ts";

const PROJECT_FILES = [
  ".belay",
  ".hg",
  ".jj",
  ".svn",
  "belay.toml",
  "build.gradle",
  "build.gradle.kts",
  "Cargo.toml",
  "CMakeLists.txt",
  "composer.json",
  "deno.json",
  "deno.jsonc",
  "Gemfile",
  "go.mod",
  "Makefile",
  "mix.exs",
  "package.json",
  "pom.xml",
  "pyproject.toml",
  "requirements.txt",
  "setup.py",
];

/**
 * The project that holds `folder`: the nearest repository, or folder that has checkpoints and so may have been one.
 * Failing that, the nearest folder with a project's file. A home folder or the shared temporary folder is never one.
 */
export function projectAround(folder: string, env: Env): string | undefined {
  const temporary = ["/tmp", "/var/tmp", folderFrom(env, "TMPDIR") ?? "/tmp"].map(realPath);
  const candidates = [];
  for (const above of ancestors(folder)) {
    if (isHomeOrAbove(above, env) || temporary.includes(above)) break;
    candidates.push(above);
  }
  const repository = findRepository(folder)?.root;
  return candidates.find((above) => above === repository || lstatOf(vaultFolder(above, env))) ??
    candidates.find((above) => PROJECT_FILES.some((name) => lstatOf(`${above}/${name}`)));
}
