/** The three ways to make an executable of a folder of bundles. docs/development.md says which is for what. */
import { copy } from "@std/fs";
import { basename, dirname, join } from "@std/path/posix";
import { removeIfPresent, statOf } from "../../lib/base/files.ts";
import { shellWord } from "../../lib/base/text.ts";
import { withLock } from "../../lib/lock.ts";
import { REPOSITORY, run } from "./tools.ts";

export const RUNTIMES = {
  current: compileOnCurrentDeno,
  conda: compileOnCondaDeno,
  script: writeLauncher,
} satisfies Record<string, (script: string, output: string, target?: string) => Promise<void>>;

export type Runtime = keyof typeof RUNTIMES;

export function isRuntime(name: string): name is Runtime {
  return Object.hasOwn(RUNTIMES, name);
}

/** Everything but the network and native libraries. */
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-run", "--allow-sys", "--no-prompt"];

/** Deno 2 keeps bytecode in the temp folder and loads it unchecked, and a sandboxed command can write there. */
const NO_CODE_CACHE = "--no-code-cache";

const COMPILE = ["compile", "--quiet", "--no-config", "--no-check", ...PERMISSIONS];
const CONDA_DENO = "1.41.0";
const CONDA_INSTALL_MS = 600_000;

async function compileOnCurrentDeno(script: string, output: string, target?: string): Promise<void> {
  const platform = target ? ["--target", target] : [];
  await run(Deno.execPath(), [...COMPILE, NO_CODE_CACHE, ...platform, "--output", output, script]);
}

/** That Deno can be its own runtime, so nothing is downloaded from Deno's servers. */
async function compileOnCondaDeno(script: string, output: string): Promise<void> {
  const deno = await installCondaDeno();
  const env = { DENORT_BIN: deno, DENO_NO_UPDATE_CHECK: "1" };
  await run(deno, [...COMPILE, "--unstable-fs", "--allow-hrtime", "--output", output, script], env);
}

async function installCondaDeno(): Promise<string> {
  const prefix = join(REPOSITORY, ".cache/deno-1.41");
  const deno = join(prefix, "bin/deno");
  Deno.mkdirSync(dirname(prefix), { recursive: true });
  await withLock(`${prefix}.lock`, async () => {
    if (statOf(deno)) return;
    await run("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", `deno=${CONDA_DENO}`]);
  }, CONDA_INSTALL_MS);
  return deno;
}

/** Makes the program see what a compiled one does: its own path, and the caller's variables. */
const PRELOAD = `const launcher = Deno.realPathSync(Deno.env.get("BELAY_LAUNCHER"));
Deno.execPath = () => launcher;
const cache = Deno.env.get("BELAY_DENO_DIR");
for (const name of ["BELAY_LAUNCHER", "BELAY_DENO_DIR", "DENO_DIR", "DENO_NO_UPDATE_CHECK"]) Deno.env.delete(name);
if (cache) Deno.env.set("DENO_DIR", cache);
`;

/** A shell script that runs the bundles on this Deno. They stay beside it, where its installed copies find them too. */
async function writeLauncher(script: string, output: string): Promise<void> {
  const folder = join(dirname(output), `.${basename(output)}-bundles`);
  removeIfPresent(folder);
  await copy(dirname(script), folder);
  const preload = join(folder, "preload.js");
  Deno.writeTextFileSync(preload, PRELOAD);

  const cache = shellWord(join(folder, "cache"));
  const variables = `BELAY_LAUNCHER="$0" BELAY_DENO_DIR="$DENO_DIR" DENO_DIR=${cache} DENO_NO_UPDATE_CHECK=1`;
  const flags = ["--quiet", "--no-config", NO_CODE_CACHE, ...PERMISSIONS, "--preload", preload];
  const command = [Deno.execPath(), "run", ...flags, join(folder, basename(script))].map(shellWord).join(" ");
  Deno.writeTextFileSync(output, `#!/bin/sh\nexport ${variables}\nexec ${command} "$@"\n`);
}
