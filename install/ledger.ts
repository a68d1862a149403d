import { join } from "@std/path/posix";
import * as z from "zod/mini";
import { dataFolder, type Env } from "../lib/base/env.ts";
import { BelayError } from "../lib/base/errors.ts";
import { HARNESS_NAMES } from "../lib/harness/names.ts";
import type { Site } from "../lib/harness/registration.ts";
import { DamagedStateError, Document, type Format } from "../lib/state/document.ts";

export interface TrackedFile {
  /** The sites that need it. The last to leave puts it back. */
  owners: string[];
  /** It was there before, and has a backup. */
  existed: boolean;
  /** Digests of its last two texts, as a crash can leave either. Empty once anyone else's edit is in it. */
  written: string[];
}

/** What the installer did, so that it can be undone to the byte. Entries are still known by their command without it. */
export interface Ledger {
  sites: Site[];
  files: Record<string, TrackedFile>;
  /** Folders that did not exist before. */
  folders: string[];
}

const LEDGER: Format<Ledger> = {
  version: 1,
  schema: () =>
    z.object({
      sites: z._default(
        z.array(z.object({ harness: z.enum(HARNESS_NAMES), config: z.string(), project: z.optional(z.string()) })),
        [],
      ),
      files: z._default(
        z.record(
          z.string(),
          z.object({
            owners: z._default(z.array(z.string()), []),
            existed: z._default(z.boolean(), false),
            written: z._default(z.array(z.string()), []),
          }),
        ),
        {},
      ),
      folders: z._default(z.array(z.string()), []),
    }),
};

export function ledgerDocument(env: Env): Document<Ledger> {
  const root = dataFolder(env);
  const path = (name: string) => join(root, name);
  const makeFolder = (name: string) => (Deno.mkdirSync(path(name), { recursive: true }), path(name));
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
