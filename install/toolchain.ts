/** Turns an entry point into an executable: bundle, then `deno compile` on one of two runtimes. */
import { dirname, join } from "pathe";
import { BelayError, messageOf } from "../lib/base/errors.ts";
import { removeIfPresent, statOf } from "../lib/base/files.ts";
import { withLock } from "../lib/lock.ts";
import { type Bundle, bundle, type BundleOptions } from "./bundle.ts";
import { REPOSITORY, run } from "./build_tools.ts";
import { writeModules } from "./join.ts";
import { pack } from "./pack.ts";

const CACHE = join(REPOSITORY, ".cache");
const CONDA_DENO = "1.41.0";

/** That runtime compiles all that it runs at every start. The loader needs the first; the rest skip or delay optimisers. */
const CONDA_V8_FLAGS = [
  "--no-lazy-eval",
  "--no-ignition-reo",
  "--no-regexp-peephole-optimization",
  "--regexp-tier-up-ticks=200",
  "--invocation-count-for-feedback-allocation=100",
];

/** Everything but the network and native libraries. */
export const PERMISSIONS = [
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-run",
  "--allow-sys",
  "--no-prompt",
];

/** `current` is the running Deno's own runtime, which it downloads. `conda` is conda-forge's Deno, which needs none. */
export type Runtime = "current" | "conda";

export interface CompileOptions extends BundleOptions {
  /** By default `BELAY_BUILD_RUNTIME`, else the first that works. */
  runtime?: Runtime;
  /** A `deno compile` target, for another platform than this one. */
  target?: string;
}

/** Compiles `entry` to the executable `output`, and says which runtime is inside. */
export async function compile(entry: string, output: string, options: CompileOptions = {}): Promise<Runtime> {
  const folder = await Deno.makeTempDir({ prefix: "belay-bundle-" });
  try {
    return await link(await bundle(entry, folder, options), output, options);
  } finally {
    removeIfPresent(folder);
  }
}

async function link(bundled: Bundle, output: string, options: CompileOptions): Promise<Runtime> {
  const chosen = options.runtime ?? runtimeFromEnvironment();
  const failures: string[] = [];
  for (const runtime of chosen ? [chosen] : ["current", "conda"] as const) {
    try {
      await linkWith(runtime, bundled, output, options);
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
  if (value === undefined || value === "current" || value === "conda") return value;
  throw new BelayError(`BELAY_BUILD_RUNTIME is "${value}"; it can be "current" or "conda".`);
}

async function linkWith(
  runtime: Runtime,
  bundled: Bundle,
  output: string,
  { target, layouts }: CompileOptions,
): Promise<void> {
  // The old file may be running, or hard-linked to an installed one, so it is replaced and never written to.
  const fresh = `${output}-new`;
  Deno.mkdirSync(dirname(output), { recursive: true });
  removeIfPresent(fresh);
  const common = ["compile", "--quiet", "--no-config", "--no-check", ...PERMISSIONS, "--output", fresh];
  if (runtime === "current") {
    const main = layouts ? await writeModules(bundled, layouts.general) : bundled.script;
    // Deno 2 would load bytecode from the temporary folder, which an agent's sandboxed commands can write.
    await run(Deno.execPath(), [...common, "--no-code-cache", ...(target ? ["--target", target] : []), main]);
  } else {
    if (target && target !== Deno.build.target) throw new BelayError(`It builds only for ${Deno.build.target}.`);
    const deno = await condaDeno();
    const packed = layouts && await pack(bundled, layouts, deno);
    await run(deno, [
      ...common,
      "--unstable-fs",
      "--allow-hrtime",
      `--v8-flags=${CONDA_V8_FLAGS}`,
      packed?.loader ?? bundled.script,
    ], {
      DENORT_BIN: packed?.runtime ?? deno,
      DENO_NO_UPDATE_CHECK: "1",
    });
  }
  Deno.chmodSync(fresh, 0o755);
  Deno.renameSync(fresh, output);
}

async function condaDeno(): Promise<string> {
  const prefix = join(CACHE, "deno-1.41");
  const deno = join(prefix, "bin/deno");
  Deno.mkdirSync(CACHE, { recursive: true });
  await withLock(`${prefix}.lock`, async () => {
    if (statOf(deno)) return;
    await run("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", `deno=${CONDA_DENO}`]);
  }, 600_000);
  return deno;
}
