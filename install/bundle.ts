/**
 * `deno bundle` resolves and splits the source, but into some 250 chunks, of which a hook would load 60 at a fifth of
 * a millisecond each. Rollup then joins those that are needed together.
 */
import { basename, join, resolve } from "pathe";
import { type ModuleInfo, rollup } from "rollup";
import { REPOSITORY, run } from "./build_tools.ts";

/** Modules to load as one, with all that they import, by the chunk's name. What two chunks share goes to the first. */
export type Chunks = Record<string, string[]>;

export interface BundleOptions {
  importMap?: string;
  chunks?: Chunks;
}

/** Bundles `entry` under `folder`, and gives the script to start from. */
export async function bundle(
  entry: string,
  folder: string,
  { importMap, chunks = {} }: BundleOptions,
): Promise<string> {
  // Each of these stands for one chunk, and shows in the output what that chunk needs.
  const stubs = Object.entries(chunks).map(([name, modules]) => {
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
export async function joinChunks(script: string, chunks: Chunks, format: "es" | "cjs"): Promise<string> {
  const dir = join(script, "../..", format);
  const names = Object.keys(chunks);
  const homes = new Map<string, string>();
  for (const name of names) claim(join(script, "..", `${name}.js`), name, homes);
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
    manualChunks: (id, { getModuleInfo }) => homes.get(id) ?? facadeHome(getModuleInfo(id), homes, names),
  });
  await graph.close();
  return join(dir, basename(script));
}

/** Gives `home` every chunk that `file` imports statically, directly or not, and that has no home yet. */
function claim(file: string, home: string, homes: Map<string, string>): void {
  for (const [, name = ""] of Deno.readTextFileSync(file).matchAll(/(?:from|import) ?"\.\/([\w-]+\.js)"/g)) {
    const imported = join(file, "..", name);
    if (homes.has(imported)) continue;
    homes.set(imported, home);
    claim(imported, home, homes);
  }
}

/** A lazily imported module whose code has a home leaves a chunk that only re-exports it. That goes the same way. */
function facadeHome(info: ModuleInfo | null, homes: Map<string, string>, names: string[]): string | undefined {
  const hasOwnCode = info?.ast?.body.some(({ type }) => !/^(?:Import|ExportNamed)Declaration$/.test(type));
  if (!info || info.isEntry || hasOwnCode) return undefined;
  const ranks = info.importedIds.map((imported) => names.indexOf(homes.get(imported) ?? ""));
  return ranks.includes(-1) ? undefined : names[Math.max(...ranks)];
}
