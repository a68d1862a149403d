/**
 * At every start, Deno 1.41 reads and hashes every module of an executable: 5 ms and more for Belay's 2 MB, of which a
 * hook uses a fiftieth. So there the chunks go between the runtime and its modules, and the one module is a loader
 * that reads a chunk when it is needed. Today's runtime does that by itself, and keeps what it has compiled.
 */
import { join } from "pathe";
import { type Bundle, ENTRY } from "./bundle.ts";
import { type Chunk, joinChunks } from "./join.ts";
import type { Layouts } from "./layout.ts";

export interface Pack {
  /** The runtime with the chunks appended, to compile against. */
  runtime: string;
  loader: string;
}

/** The room for the address of each layout's first chunk. */
const HEADER_BYTES = 256;
const EXPORTS = /(?<=[;}])(?:exports\.[\w$]+=[\w$]+;)+$/;
const REFERENCE = /(?<=\b(?:require|later)\()'(\.\/[^']+)'(?=\))/g;

export async function pack(bundle: Bundle, { general, hooks }: Layouts, runtime: string): Promise<Pack> {
  const packed = { runtime: join(bundle.folder, "../runtime"), loader: join(bundle.folder, "../loader.js") };
  const start = Deno.statSync(runtime).size;
  const entries: Record<string, unknown> = {};
  const blocks: Uint8Array[] = [];
  for (const [name, layout] of Object.entries({ general, ...hooks })) {
    const chunks = await joinChunks(bundle, layout, { format: "cjs", without: name in hooks ? "install/cli.ts" : "" });
    for (const chunk of chunks.values()) chunk.code = quickened(chunk);
    const linked = link(chunks, blocks.reduce((end, { length }) => end + length, start + HEADER_BYTES));
    entries[name] = JSON.parse(`[${linked.entry}]`);
    blocks.push(...linked.blocks);
  }
  const header = JSON.stringify(entries).padEnd(HEADER_BYTES);
  if (header.length > HEADER_BYTES) throw new Error("The layouts do not fit the pack's header.");
  Deno.copyFileSync(runtime, packed.runtime);
  Deno.writeTextFileSync(packed.runtime, header, { append: true });
  for (const bytes of blocks) Deno.writeFileSync(packed.runtime, bytes, { append: true });
  const loader = Deno.readTextFileSync(join(import.meta.dirname ?? ".", "pack_loader.js"));
  Deno.writeTextFileSync(packed.loader, `const HEADER = [${start}, ${HEADER_BYTES}];\n${loader}`);
  return packed;
}

/** Spells what every hook runs in the way that this runtime starts soonest. */
function quickened({ code, isEager }: Chunk): string {
  if (!isEager) return code;
  return code.replace(/new Text(De|En)coder\(\)\.(?=(?:de|en)code\()/g, "core.").replace(EXPORTS, (all) => {
    const pairs = [...all.matchAll(/\.([\w$]+)=([\w$]+)/g)];
    return `return[" ${pairs.map(([, name]) => name).join(" ")}",${pairs.map(([, , value]) => value)}]`;
  });
}

/** Lays chunks out from the offset `start`, with each name of a chunk replaced by its address. */
function link(chunks: Map<string, Chunk>, start: number): { entry: string; blocks: Uint8Array[] } {
  // All addresses have one width, so that the lengths are known before the addresses are.
  const format = (start = 0, length = 0, isEager = false) =>
    `${String(start).padStart(9)},${String(length).padStart(7)},${Number(isEager)}`;
  const addresses = new Map<string, string>();
  const addressOf = (name: string) => addresses.get(name) ?? format();
  const encode = ({ code }: Chunk) =>
    new TextEncoder().encode(
      `(function(exports,require,later,core){${code.replace(REFERENCE, (_, name) => addressOf(name))}\n})`,
    );
  for (const [name, chunk] of chunks) {
    const { length } = encode(chunk);
    addresses.set(name, format(start, length, chunk.isEager));
    start += length;
  }
  return { entry: addressOf(ENTRY), blocks: [...chunks.values()].map(encode) };
}
