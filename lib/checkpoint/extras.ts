/** What a checkpoint holds beside its files: the caller's attachment, and the facts that a git tree cannot hold. */
import * as z from "zod/mini";
import { pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { Checkpoint } from "./catalogue.ts";
import type { Modes } from "./modes.ts";

/** Named pieces of data that a checkpoint carries without knowing what they mean. */
export type Attachment = Map<string, Uint8Array>;

export interface TreeFacts {
  skipped: string[];
  /** Ignore patterns that were in no `.gitignore`, by folder. */
  excludes: Record<string, string[]>;
  /** Says which modes the files and folders had that are not named below. Format 1 has none, and no folder's mode. */
  umask?: number;
  modes: Modes;
  folderModes: Modes;
}

/** No attached name encodes to this. */
const FACTS = "@facts";

/** Stores both, and gives the id of their tree. */
export async function storeExtras(shadow: Shadow, facts: TreeFacts, attachment: Attachment): Promise<string> {
  const names = [FACTS, ...[...attachment.keys()].map(encodeURIComponent)];
  const files = [new TextEncoder().encode(JSON.stringify(facts)), ...attachment.values()].map((bytes, index) => {
    const file = `${shadow.gitDir}/extra-${index}`;
    Deno.writeFileSync(file, bytes);
    return file;
  });
  const ids = (await shadow.text(["hash-object", "-w", "--no-filters", "--", ...files])).split("\n");
  const input = names.map((name, index) => `100644 blob ${ids[index]}\t${name}`);
  return (await shadow.text(["mktree", "-z"], { input })).trim();
}

export async function readFacts(shadow: Shadow, { extras }: Checkpoint): Promise<TreeFacts> {
  const schema = z.object({
    skipped: z._default(z.array(z.string()), []),
    excludes: z._default(z.record(z.string(), z._default(z.array(z.string()), [])), {}),
    umask: z.optional(z.number()),
    modes: z._default(z.record(z.string(), z.number()), {}),
    folderModes: z._default(z.record(z.string(), z.number()), {}),
  });
  return schema.parse(JSON.parse(await shadow.text(["cat-file", "blob", `${extras}:${FACTS}`])));
}

/** The attached pieces whose names `wanted` accepts. */
export async function readAttachment(
  shadow: Shadow,
  { extras }: Checkpoint,
  wanted: (name: string) => boolean,
): Promise<Attachment> {
  const attachment: Attachment = new Map();
  for (const stored of (await shadow.records(["ls-tree", "-z", extras])).map(pathOfRecord)) {
    const name = decodeURIComponent(stored);
    if (stored === FACTS || !wanted(name)) continue;
    attachment.set(name, await shadow.run(["cat-file", "blob", `${extras}:${stored}`]));
  }
  return attachment;
}
