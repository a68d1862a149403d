/** The bundle has some 300 files, each a fifth of a millisecond to load. Rollup joins their pieces as a layout says. */
import { join } from "pathe";
import { rollup } from "rollup";
import { type Bundle, ENTRY } from "./bundle.ts";
import type { Layout } from "./layout.ts";
import { regroup } from "./regroup.ts";

export interface Chunk {
  code: string;
  isEager: boolean;
}

export interface JoinOptions {
  /** `cjs` is for a packed executable, whose loader gives each chunk `require` and `later`. */
  format: "es" | "cjs";
  /** A module that this program never loads. */
  without?: string;
}

/** The chunks by the name that they import each other under, starting at `ENTRY`. */
export async function joinChunks(
  bundle: Bundle,
  layout: Layout,
  { format, without = "" }: JoinOptions,
): Promise<Map<string, Chunk>> {
  const pieceAt = regroup(bundle, layout);
  const eager = layout.eager.flatMap(Object.keys);
  const graph = await rollup({
    input: ENTRY,
    treeshake: false,
    // Rare code and its callers need each other, which the packed loader allows.
    onwarn: (warning, warn) => (warning.code?.startsWith("CIRCULAR_") && format === "cjs") || warn(warning),
    plugins: [{
      name: "pieces",
      resolveId: (id) => id.startsWith("./") && id,
      load: (id) => id === bundle.files.get(without) ? "export {};" : pieceAt(id).text,
      renderDynamicImport: () => format === "cjs" ? { left: "later(", right: ")" } : null,
      renderChunk(_code, { name, moduleIds }) {
        // Such a cycle could still put a piece ahead of one that it needs in order to load.
        const isEarly = (id: string, at: number) =>
          this.getModuleInfo(id)?.importedIds.some((needed) => moduleIds.indexOf(needed) > at);
        if (moduleIds.some(isEarly)) this.error(`What the layout lists as rare breaks the order of the chunk ${name}.`);
      },
    }],
  });
  const { output } = await graph.generate({
    format,
    compact: true,
    generatedCode: { preset: "es2015", symbols: false },
    freeze: false,
    esModule: false,
    exports: "named",
    hoistTransitiveImports: false,
    minifyInternalExports: true,
    onlyExplicitManualChunks: true,
    sanitizeFileName: false,
    entryFileNames: ENTRY.slice(2),
    chunkFileNames: ({ name }) => name.startsWith("+") ? "[name].js" : "[hash].js",
    manualChunks: (id) => pieceAt(id).home,
  });
  await graph.close();
  return new Map(
    output.flatMap((chunk) =>
      chunk.type === "chunk"
        ? [[`./${chunk.fileName}`, {
          code: chunk.code,
          isEager: chunk.isEntry || eager.includes(chunk.name.split("+")[1] ?? ""),
        }]]
        : []
    ),
  );
}

/** Writes the chunks as ES modules beside the bundle, and gives the one to start from. */
export async function writeModules(bundle: Bundle, layout: Layout): Promise<string> {
  const folder = join(bundle.folder, "../modules");
  Deno.mkdirSync(folder);
  for (const [name, { code }] of await joinChunks(bundle, layout, { format: "es" })) {
    Deno.writeTextFileSync(join(folder, name), code);
  }
  return join(folder, ENTRY);
}
