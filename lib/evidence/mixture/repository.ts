/** Checks ask git for a version, a file list or the top folder, and some write. So a copy has a repository of its own. */
import type { Env } from "../../base/env.ts";
import { ifPresent } from "../../base/files.ts";
import { askGit, runGit } from "../../base/git.ts";
import { findRepository } from "../../base/repository.ts";
import { encodeRecords } from "../../tree/names.ts";
import type { Relocation } from "./relocation.ts";

/** It reads the real one's objects, and has its refs and index, but no remote and no hook. */
export async function prepareRepository({ root, copy }: Relocation, swapped: string[], env: Env): Promise<void> {
  const real = findRepository(root);
  if (real?.root !== root) return;
  const [refs, format] = await Promise.all([
    askGit(root, ["for-each-ref", "--format=%(objectname) %(refname)"], env),
    askGit(root, ["config", "extensions.objectFormat"], env),
  ]);
  const gitDir = `${copy}/.git`;
  const options = {
    cwd: copy,
    env,
    variables: { GIT_DEFAULT_HASH: format.trim() || "sha1", GIT_DEFAULT_REF_FORMAT: "files" },
  };
  await runGit(["init", "--quiet", "--template="], options);
  Deno.writeTextFileSync(`${gitDir}/objects/info/alternates`, `${real.commonDir}/objects\n`);
  Deno.writeTextFileSync(`${gitDir}/packed-refs`, refs);
  Deno.mkdirSync(`${gitDir}/info`, { recursive: true });
  for (const name of ["HEAD", "index"]) {
    ifPresent(() => Deno.copyFileSync(`${real.gitDir}/${name}`, `${gitDir}/${name}`));
  }
  for (const name of ["shallow", "info/exclude"]) {
    ifPresent(() => Deno.copyFileSync(`${real.commonDir}/${name}`, `${gitDir}/${name}`));
  }
  // A check such as `git diff --exit-code` must not fail merely because files were swapped.
  const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  const variables = { HOME: gitDir, XDG_CONFIG_HOME: gitDir, GIT_CONFIG_NOSYSTEM: "1" };
  // Git refuses an index that it cannot use here, such as a split one. Most checks never ask for it.
  await runGit(update, { cwd: copy, env, variables, input: encodeRecords(swapped), answers: [128] });
}
