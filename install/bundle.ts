/**
 * `deno bundle` resolves and splits the source, but into some 250 chunks, of which a hook would load 60 at a fifth of
 * a millisecond each. Rollup then joins those that are needed together.
 */
import { basename, join, resolve } from "pathe";
import { rollup } from "rollup";
import { REPOSITORY, run } from "./build_tools.ts";

/**
 * Modules to load as one, with all that they import, by the chunk's name. An earlier tier keeps what it has.
 * Within a tier, what several chunks share becomes a chunk of its own, so that none loads what it does not need.
 */
export type Tiers = Record<string, string[]>[];

export interface BundleOptions {
  importMap?: string;
  chunks?: Tiers;
}

/** Bundles `entry` under `folder`, and gives the script to start from. */
export async function bundle(
  entry: string,
  folder: string,
  { importMap, chunks = [] }: BundleOptions,
): Promise<string> {
  // Each of these stands for one chunk, and shows in the output what that chunk needs.
  const stubs = chunks.flatMap((tier) => Object.entries(tier)).map(([name, modules]) => {
    const exports = modules.map((module, index) => `export * as m${index} from ${specifier(module)};\n`);
    return write(join(folder, `${name}.ts`), exports.join(""));
  });
  const entries = stubs.length ? [write(join(folder, "main.ts"), `import ${specifier(entry)};\n`), ...stubs] : [entry];
  const imports = importMap ? ["--import-map", importMap, "--no-lock"] : [];
  const options = ["--quiet", "--minify", "--code-splitting", "--config", join(REPOSITORY, "deno.json"), ...imports];
  await run(Deno.execPath(), ["bundle", ...options, "--outdir", join(folder, "split"), ...entries]);
  return join(folder, "split", basename(entries[0] ?? entry).replace(/\.ts$/, ".js"));
}

const specifier = (module: string) => JSON.stringify(resolve(REPOSITORY, module));

function write(path: string, text: string): string {
  Deno.writeTextFileSync(path, text);
  return path;
}

/** Joins the bundle that starts at `script` into `chunks`, in a folder beside it, and gives the new script. */
export async function joinChunks(script: string, chunks: Tiers, format: "es" | "cjs"): Promise<string> {
  const dir = join(script, "../..", format);
  const homes = homesOf(join(script, ".."), chunks);
  const graph = await rollup({ input: script, treeshake: false, external: (id) => !/^[./]/.test(id) });
  await graph.write({
    dir,
    format,
    compact: true,
    generatedCode: "es2015",
    exports: "named",
    dynamicImportInCjs: false,
    hoistTransitiveImports: false,
    minifyInternalExports: true,
    onlyExplicitManualChunks: true,
    chunkFileNames: "[hash].js",
    manualChunks: (id) => homes.get(id),
  });
  await graph.close();
  return join(dir, basename(script));
}

/** The joined chunk for each of the first pass's chunks that the tiers reach. */
function homesOf(folder: string, tiers: Tiers): Map<string, string> {
  const homes = new Map<string, string>();
  for (const tier of tiers) {
    const taken = new Set(homes.keys());
    for (const name of Object.keys(tier)) {
      for (const file of importsOf(join(folder, `${name}.js`))) {
        if (!taken.has(file)) homes.set(file, `${homes.get(file) ?? ""}+${name}`);
      }
    }
  }
  return homes;
}

/** Every chunk that `file` imports statically, directly or not. */
function importsOf(file: string, found = new Set<string>()): Set<string> {
  for (const [, name = ""] of Deno.readTextFileSync(file).matchAll(/(?:from|import) ?"\.\/([\w-]+\.js)"/g)) {
    const imported = join(file, "..", name);
    if (!found.has(imported)) importsOf(imported, found.add(imported));
  }
  return found;
}
