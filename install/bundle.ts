/** The first step of a build: `deno bundle` resolves the source, and splits it at every lazy import. */
import { basename, join, resolve } from "pathe";
import { once } from "../lib/base/once.ts";
import { REPOSITORY, run } from "./build_tools.ts";
import { type Module, readModule } from "./declarations.ts";
import { type Layouts, modulesOf } from "./layout.ts";

export interface BundleOptions {
  importMap?: string;
  layouts?: Layouts;
}

export interface Bundle {
  /** Where its files are, which import each other as `./<name>`. */
  folder: string;
  /** The one to start from. */
  script: string;
  modules: Map<string, () => Module>;
  /** The file that has the exports of each module that a layout names. */
  files: Map<string, string>;
}

/** Where a bundle with layouts starts. */
export const ENTRY = "./main.js";

/** Bundles `entry` into a new folder under `parent`. */
export async function bundle(entry: string, parent: string, { importMap, layouts }: BundleOptions): Promise<Bundle> {
  const write = (name: string, text: string) => {
    Deno.writeTextFileSync(join(parent, name), text);
    return join(parent, name);
  };
  const specifier = (module: string) => JSON.stringify(resolve(REPOSITORY, module));
  const named = layouts ? modulesOf(layouts) : [];
  // The second shows in the output what became of each named module. A program without layouts stays the entry point,
  // as it may ask `import.meta.main`.
  const [first = entry, ...others] = layouts
    ? [
      write("main.ts", `import ${specifier(entry)};\n`),
      write("named.ts", named.map((module) => `import(${specifier(module)});\n`).join("")),
    ]
    : [];
  const folder = join(parent, "split");
  const imports = importMap ? ["--import-map", importMap, "--no-lock"] : [];
  const options = ["--quiet", "--minify", "--code-splitting", "--config", join(REPOSITORY, "deno.json"), ...imports];
  await run(Deno.execPath(), ["bundle", ...options, "--outdir", folder, first, ...others]);
  const read = (file: string) => Deno.readTextFileSync(join(folder, file));
  const files = layouts ? [...read("named.js").matchAll(/import\("([^"]+)"\)/g)] : [];
  return {
    folder,
    script: join(folder, basename(first).replace(/\.ts$/, ".js")),
    modules: new Map(
      [...Deno.readDirSync(folder)].map(({ name }) => [`./${name}`, once(() => readModule(read(name)))]),
    ),
    files: new Map(named.map((module, index) => [module, files[index]?.[1] ?? module])),
  };
}
