import { ensureDirSync } from "@std/fs";
import { join } from "@std/path/posix";
import * as z from "zod/mini";
import { dataFolder, type Env } from "../../lib/base/env.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { HARNESS_NAMES } from "../../lib/harness/names.ts";
import { DamagedStateError, Document, type Format } from "../../lib/state/document.ts";

const siteSchema = () =>
  z.object({ harness: z.enum(HARNESS_NAMES), config: z.string(), project: z.optional(z.string()) });

const trackedFileSchema = () =>
  z.object({
    /** The sites that need it. The last to leave puts it back. */
    owners: z._default(z.array(z.string()), []),
    /** It was there before, and has a backup. */
    existed: z._default(z.boolean(), false),
    /** Digests of its last two texts, as a crash can leave either. Empty once anyone else's edit is in it. */
    written: z._default(z.array(z.string()), []),
  });

/** What `belay permit` added to a list in one file. */
const permitSchema = () =>
  z.object({
    site: siteSchema(),
    file: z.object({ path: z.string(), allowsComments: z.boolean() }),
    at: z.array(z.union([z.string(), z.number()])),
    items: z.array(z.unknown()),
  });

export type GrantedPermit = z.infer<ReturnType<typeof permitSchema>>;

const ledgerSchema = () =>
  z.object({
    sites: z._default(z.array(siteSchema()), []),
    permits: z._default(z.array(permitSchema()), []),
    files: z._default(z.record(z.string(), trackedFileSchema()), {}),
    /** Folders that did not exist before. */
    folders: z._default(z.array(z.string()), []),
  });

/** What the installer did, so that it can be undone to the byte. Entries are still known by their command without it. */
export type Ledger = z.infer<ReturnType<typeof ledgerSchema>>;

const LEDGER: Format<Ledger> = { version: 1, schema: ledgerSchema };

export function ledgerDocument(env: Env): Document<Ledger> {
  const root = dataFolder(env);
  const path = (name: string) => join(root, name);
  const makeFolder = (name: string) => {
    ensureDirSync(path(name));
    return path(name);
  };
  return new Document({ root, path, makeFolder }, "installation.json", LEDGER);
}

export function readLedger(env: Env): Ledger {
  try {
    return ledgerDocument(env).readOrEmpty();
  } catch (error) {
    if (!(error instanceof DamagedStateError)) throw error;
    throw new BelayError(`${error.message} If you remove it, Belay finds its entries by their commands.`);
  }
}
