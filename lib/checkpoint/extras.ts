/** What a checkpoint holds beside its files: the caller's attachment, and the facts that a git tree cannot hold. */
import * as z from "zod/mini";
import { pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import { byPath } from "./by_path.ts";
import type { Checkpoint } from "./catalogue.ts";

/** Named pieces of data that a checkpoint carries without knowing what they mean. */
export type Attachment = Map<string, Uint8Array>;

const factsSchema = () =>
  z.object({
    skipped: z._default(z.array(z.string()), []),
    /** Ignore patterns that were in no `.gitignore`, by folder. */
    excludes: byPath(z.array(z.string())),
    /** Says which modes the files and folders had that are not named below. Format 1 has none, and no folder's mode. */
    umask: z.optional(z.number()),
    modes: byPath(z.number()),
    folderModes: byPath(z.number()),
  });

export type TreeFacts = z.infer<ReturnType<typeof factsSchema>>;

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
  const json = await shadow.text(["cat-file", "blob", `${extras}:${FACTS}`]);
  return factsSchema().parse(JSON.parse(json));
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
