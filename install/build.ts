/** `deno task build [--each] [--out <folder>]`: writes `belay` and `belay-<hook>`. */
import { join, resolve } from "@std/path/posix";
import { BelayError } from "../lib/base/errors.ts";
import { removeIfPresent } from "../lib/base/files.ts";
import { VERSION } from "../lib/base/version.ts";
import { HOOK_NAMES, type HookName } from "../lib/harness/event.ts";
import { ENTRY, REPOSITORY, run } from "./build/tools.ts";
import type { Runtime } from "./build/runtimes.ts";
import { runScript } from "./build/task.ts";
import { compile, type CompileOptions } from "./build/compile.ts";

export { compile };

export interface BuildOptions extends CompileOptions {
  /** The folder to write to; by default `dist`. */
  out?: string;
  /** Compile each hook on its own, rather than give one executable a hard-linked name per hook. */
  each?: boolean;
  /** Sign `belay` ad hoc, which takes macOS. */
  sign?: boolean;
}

export async function build(options: BuildOptions = {}): Promise<Runtime> {
  const out = resolve(options.out ?? join(REPOSITORY, "dist"));
  const belay = join(out, "belay");
  const runtime = await compile(ENTRY, belay, options);
  // Signing replaces the file, so it comes before the links.
  if (options.sign) await run("codesign", ["--force", "--sign", "-", "--identifier", "belay", belay]);
  for (const hook of HOOK_NAMES) {
    const path = join(out, `belay-${hook}`);
    if (options.each) {
      await compileHook(hook, path, { ...options, runtime });
    } else {
      removeIfPresent(path);
      Deno.linkSync(belay, path);
    }
  }
  if ((options.target ?? Deno.build.target) === Deno.build.target) await assertRuns(belay);
  return runtime;
}

async function compileHook(hook: HookName, output: string, options: CompileOptions): Promise<void> {
  const folder = await Deno.makeTempDir({ prefix: "belay-entry-" });
  try {
    const entry = join(folder, `${hook}.ts`);
    const hooks = JSON.stringify(import.meta.resolve("../hooks/mod.ts"));
    Deno.writeTextFileSync(entry, `import { serveHook } from ${hooks};\nawait serveHook("${hook}");\n`);
    await compile(entry, output, options);
  } finally {
    removeIfPresent(folder);
  }
}

/** With a wrong runtime, `deno compile` succeeds and yields a REPL. */
async function assertRuns(belay: string): Promise<void> {
  const { stdout, stderr } = await new Deno.Command(belay, { args: ["--version"], stdin: "null" }).output();
  const said = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
  if (said.trim() !== `belay ${VERSION}`) {
    throw new BelayError(`${belay} was built but does not run as Belay:\n${said}`);
  }
}

if (import.meta.main) {
  const usage = "Usage: deno task build [--each] [--out <folder>] [--import-map <file>]";
  await runScript({ usage, switches: ["each"], options: ["out", "import-map"] }, async (flags) => {
    const out = flags.out as string | undefined;
    const importMap = flags["import-map"] as string | undefined;
    const runtime = await build({ each: Boolean(flags.each), out, importMap });
    console.log(`Built belay and ${HOOK_NAMES.length} hooks in ${out ?? "dist"}, on the ${runtime} runtime.`);
    return 0;
  });
}
