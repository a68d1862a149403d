/**
 * `deno bundle` resolves and splits the source, but into some 250 chunks, of which a hook would load 60 at a fifth of
 * a millisecond each. Rollup then joins those that are needed together.
 */
import { join, resolve } from "pathe";
import { type GetModuleInfo, rollup } from "rollup";
import { REPOSITORY, run } from "./build_tools.ts";

export interface BundleOptions {
  importMap?: string;
  /** Modules to load as one, with all that they import, by the chunk's name. What two chunks share goes to the first. */
  chunks?: Record<string, string[]>;
}

/** Bundles `entry` into `folder`, and gives the script to start from. */
export async function bundle(
  entry: string,
  folder: string,
  { importMap, chunks = {} }: BundleOptions,
): Promise<string> {
  const [sources, split, joined] = [join(folder, "sources"), join(folder, "split"), join(folder, "joined")];
  Deno.mkdirSync(sources);
  // Each stands for one chunk, and gives it a name that survives the first pass.
  const stubs = Object.entries({ main: [entry], ...chunks }).map(([name, modules]) => {
    const from = (module: string) => JSON.stringify(resolve(REPOSITORY, module));
    const exports = modules.map((module, index) => `export * as m${index} from ${from(module)};\n`);
    Deno.writeTextFileSync(
      join(sources, `${name}.ts`),
      name === "main" ? `import ${from(entry)};\n` : exports.join(""),
    );
    return join(sources, `${name}.ts`);
  });
  const config = [
    "--config",
    join(REPOSITORY, "deno.json"),
    ...(importMap ? ["--import-map", importMap, "--no-lock"] : []),
  ];
  await run(Deno.execPath(), [
    "bundle",
    "--quiet",
    "--minify",
    "--code-splitting",
    ...config,
    "--outdir",
    split,
    ...stubs,
  ]);

  const homes = new Map<string, string>();
  const graph = await rollup({
    input: join(split, "main.js"),
    external: (id) => !/^[./]/.test(id),
    onwarn() {},
  });
  for (const name of Object.keys(chunks)) claim(join(split, `${name}.js`), name, homes);
  await graph.write({
    dir: joined,
    format: "es",
    compact: true,
    generatedCode: "es2015",
    hoistTransitiveImports: false,
    onlyExplicitManualChunks: true,
    manualChunks: (id, { getModuleInfo }) => homes.get(id) ?? facadeHome(id, homes, getModuleInfo),
  });
  await graph.close();
  return join(joined, "main.js");
}

/** Gives `home` every chunk that `file` imports statically, directly or not, and that has no home yet. */
function claim(file: string, home: string, homes: Map<string, string>): void {
  for (const [, name = ""] of Deno.readTextFileSync(file).matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g)) {
    const imported = join(file, "..", name);
    if (homes.has(imported)) continue;
    homes.set(imported, home);
    claim(imported, home, homes);
  }
}

/** A lazily imported module whose code has a home leaves a chunk that only re-exports it. That goes the same way. */
function facadeHome(id: string, homes: Map<string, string>, infoOf: GetModuleInfo): string | undefined {
  const info = infoOf(id);
  if (!info || info.isEntry || !info.ast?.body.every(({ type }) => /^(?:Import|ExportNamed)Declaration$/.test(type))) {
    return;
  }
  const order = [...new Set(homes.values())];
  const ranks = info.importedIds.map((imported) => order.indexOf(homes.get(imported) ?? ""));
  return ranks.includes(-1) ? undefined : order[Math.max(...ranks)];
}
