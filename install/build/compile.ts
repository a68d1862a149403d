/** Turns an entry point into an executable: `deno bundle`, then `deno compile`. Every runtime gets the same bundles. */
import { basename, dirname, join } from "@std/path/posix";
import { BelayError, messageOf } from "../../lib/base/errors.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { REPOSITORY, run } from "./tools.ts";
import { isRuntime, type Runtime, RUNTIMES } from "./runtimes.ts";

export interface CompileOptions {
  /** By default `BELAY_BUILD_RUNTIME`, else the first that works. */
  runtime?: Runtime;
  /** A `deno compile` target, for another platform than this one. */
  target?: string;
  /** Replaces the imports of `deno.json`. The lock file still applies. */
  importMap?: string;
  /** Fail rather than take a library that the lock file does not hold. */
  frozen?: boolean;
}

/** Compiles `entry` to the executable `output`, and says which runtime is inside. */
export async function compile(entry: string, output: string, options: CompileOptions = {}): Promise<Runtime> {
  const folder = await Deno.makeTempDir({ prefix: "belay-bundle-" });
  try {
    const script = await bundle(entry, folder, options);
    return await writeOnFirstRuntime(script, output, options);
  } finally {
    removeIfPresent(folder);
  }
}

/** Writes the bundles into `folder`, one for each lazy import, and gives the one to start from. */
export async function bundle(
  entry: string,
  folder: string,
  options: CompileOptions,
  moreFlags: string[] = [],
): Promise<string> {
  const flags = ["--quiet", "--minify", "--code-splitting", ...resolutionFlags(options), ...moreFlags];
  await run(Deno.execPath(), ["bundle", ...flags, "--outdir", folder, entry]);
  return join(folder, basename(entry).replace(/\.ts$/, ".js"));
}

/** Deno's flags that decide which libraries the imports name. */
export function resolutionFlags({ importMap, frozen }: CompileOptions): string[] {
  const flags = ["--config", join(REPOSITORY, "deno.json")];
  if (importMap) flags.push("--import-map", importMap);
  if (frozen) flags.push("--frozen-lockfile");
  return flags;
}

async function writeOnFirstRuntime(script: string, output: string, options: CompileOptions): Promise<Runtime> {
  const chosen = options.runtime ?? runtimeFromEnvironment();
  const candidates: Runtime[] = chosen ? [chosen] : ["current", "conda"];
  const failures: string[] = [];
  for (const runtime of candidates) {
    try {
      await writeExecutable(runtime, script, output, options.target);
      return runtime;
    } catch (error) {
      failures.push(`- ${runtime}: ${messageOf(error)}`);
    }
  }
  throw new BelayError([
    "No runtime could be had for the executables.",
    ...failures,
    "BELAY_BUILD_RUNTIME=current needs to download Deno's `denort`; BELAY_BUILD_RUNTIME=conda needs micromamba and conda-forge.",
  ].join("\n"));
}

function runtimeFromEnvironment(): Runtime | undefined {
  const value = Deno.env.get("BELAY_BUILD_RUNTIME") || undefined;
  if (value === undefined || isRuntime(value)) return value;
  throw new BelayError(`BELAY_BUILD_RUNTIME is "${value}"; it can be ${Object.keys(RUNTIMES).join(", ")}.`);
}

async function writeExecutable(runtime: Runtime, script: string, output: string, target?: string): Promise<void> {
  if (runtime !== "current" && target && target !== Deno.build.target) {
    throw new BelayError(`It builds only for ${Deno.build.target}.`);
  }
  // The old file may be running, or hard-linked to an installed one, so it is replaced and never written to.
  const fresh = `${output}-new`;
  Deno.mkdirSync(dirname(output), { recursive: true });
  removeIfPresent(fresh);
  await RUNTIMES[runtime](script, fresh, target);
  Deno.chmodSync(fresh, 0o755);
  Deno.renameSync(fresh, output);
}
