import { basename, dirname, resolve } from "@std/path/posix";
import * as z from "zod/mini";
import { BelayError } from "../base/errors.ts";
import { entriesOf, removeIfPresent } from "../base/files.ts";
import { realPath } from "../base/folders.ts";
import { quoted } from "../base/text.ts";
import { Document, type Format } from "../state/document.ts";
import { DOCUMENT_ENDING } from "../state/names.ts";
import { StateError, type Store } from "../state/store.ts";
import { testResultsSchema } from "./results/tests.ts";
import type { LatestRun } from "./tree.ts";

export const commandResultSchema = () =>
  z.object({
    name: z.string(),
    command: z.string(),
    exitCode: z.number(),
    ms: z.number(),
    /** The end of its output. */
    tail: z.string(),
    /** Why Belay ended it, if it did not end by itself. */
    ended: z.optional(z.enum(["timeout", "cancelled"])),
    /** Missing if only the exit code is known. */
    tests: z.optional(testResultsSchema()),
    /** For a check with `paths`, the hash of the files that it depends on. The result stands while they do. */
    scope: z.optional(z.string()),
    /** The path of its whole output, with secrets masked. */
    log: z.optional(z.string()),
  });

/** What Belay itself saw when it ran some commands. */
const receiptSchema = () =>
  z.object({
    id: z.string(),
    root: z.string(),
    startedAt: z.number(),
    /** The hash of the source that they ran on. */
    source: z.string(),
    results: z.array(commandResultSchema()),
    /** Files that changed during the run and again during the rerun. With any, the receipt vouches for nothing. */
    unsteady: z._default(z.array(z.string()), []),
  });

export type CommandResult = z.infer<ReturnType<typeof commandResultSchema>>;
export type Receipt = z.infer<ReturnType<typeof receiptSchema>>;

const RECEIPT: Format<Receipt> = { version: 1, schema: receiptSchema };

const KEPT_RECEIPTS = 100;

const receiptDocument = (store: Store, id: string) => new Document(store, `receipts/${id}${DOCUMENT_ENDING}`, RECEIPT);

export const receiptPath = (store: Store, id: string): string => receiptDocument(store, id).path;

/** Where the output of a receipt's command goes, by its place in the list. It is dropped with the receipt. */
export function newLogPath(store: Store, id: string, index: number): string {
  store.makeFolder("receipts");
  return store.path(`receipts/${id}.${index + 1}.log`);
}

/** The run's result, if its receipt can be read and says the same. */
export function resultOfRun(store: Store, run: LatestRun): CommandResult | undefined {
  try {
    const receipt = receiptDocument(store, run.receipt).read();
    if (receipt?.source !== run.source) return undefined;
    return receipt.results.find(({ command, exitCode }) => command === run.command && exitCode === run.exitCode);
  } catch (error) {
    if (error instanceof StateError) return undefined;
    throw error;
  }
}

/** Stores a receipt and drops the oldest. Ids start with their time, so names sort by age. */
export async function writeReceipt(store: Store, receipt: Receipt): Promise<void> {
  await receiptDocument(store, receipt.id).update(() => {}, () => receipt);
  const names = entriesOf(store.path("receipts")).map(({ name }) => name);
  const ids = [...new Set(names.map((name) => name.split(".")[0] ?? ""))].sort();
  const old = new Set(ids.slice(0, -KEPT_RECEIPTS));
  for (const name of names) if (old.has(name.split(".")[0] ?? "")) removeIfPresent(store.path(`receipts/${name}`));
}

/** The receipt at `path`, which must be one of this store's. */
export function readReceipt(store: Store, path: string, cwd: string): Receipt {
  const [id = ""] = basename(path).split(".");
  const document = receiptDocument(store, id);
  const isOurs = !path.includes("/") || realPath(dirname(resolve(cwd, path))) === realPath(dirname(document.path));
  const receipt = isOurs ? document.read() : undefined;
  if (!receipt) throw new BelayError(`${quoted(path)} is no receipt in ${store.path("receipts")}.`);
  return receipt;
}
