/**
 * At every start, Deno 1.41 reads and hashes every module of an executable: 5 ms and more for Belay's 2 MB, of which a
 * hook uses a twentieth. So there the chunks go between the runtime and its modules, and the one module is a loader
 * that reads a chunk when it is needed. Today's runtime does that by itself.
 */
import { join } from "pathe";

export interface Pack {
  /** The runtime with the chunks appended, to compile against. */
  runtime: string;
  loader: string;
}

/** `folder` holds CommonJS chunks, starting at `main.js`. */
export function pack(folder: string, runtime: string): Pack {
  const index: Record<string, [start: number, length: number]> = {};
  let size = 0;
  const chunks = [...Deno.readDirSync(folder)].map(({ name }) => name).sort().map((name) => {
    const bytes = new TextEncoder().encode(
      `(function(exports,require){${Deno.readTextFileSync(join(folder, name))}\n})`,
    );
    index[`./${name}`] = [size, bytes.length];
    size += bytes.length;
    return bytes;
  });
  const listing = JSON.stringify(index);
  const packed = { runtime: join(folder, "runtime"), loader: join(folder, "loader.js") };
  Deno.copyFileSync(runtime, packed.runtime);
  Deno.writeTextFileSync(packed.runtime, String(listing.length).padStart(8) + listing, { append: true });
  for (const bytes of chunks) Deno.writeFileSync(packed.runtime, bytes, { append: true });
  const loader = Deno.readTextFileSync(join(import.meta.dirname ?? ".", "pack_loader.js"));
  Deno.writeTextFileSync(packed.loader, `const PACK_START = ${Deno.statSync(runtime).size};\n${loader}`);
  return packed;
}
