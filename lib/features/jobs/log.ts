import { ifPresent, writeAll } from "../../base/files.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { jobFile } from "../../session/jobs.ts";
import { readRange } from "../../base/lines.ts";
import type { Store } from "../../state/store.ts";

/** A log is two files of about this size, so that dropping the older half is one rename. */
const GENERATION_BYTES = 512 * 1024;

/** Keeps the end of a job's output. */
export class JobLog {
  #file: Deno.FsFile;
  #size = 0;

  constructor(readonly store: Store, readonly id: string) {
    this.#file = this.#create();
  }

  /** A full disk or a removed store loses output; it does not end the job. */
  write(text: string): void {
    const bytes = new TextEncoder().encode(text);
    try {
      if (this.#size >= GENERATION_BYTES) this.#rotate();
      writeAll(this.#file, bytes);
      this.#size += bytes.length;
    } catch {
      return;
    }
  }

  close(): void {
    this.#file.close();
  }

  #rotate(): void {
    Deno.renameSync(jobFile(this.store, this.id, "log"), jobFile(this.store, this.id, "log.old"));
    const full = this.#file;
    this.#file = this.#create();
    this.#size = 0;
    full.close();
  }

  #create(): Deno.FsFile {
    return Deno.openSync(jobFile(this.store, this.id, "log"), { write: true, createNew: true, mode: 0o600 });
  }
}

/** The last `limit` bytes of a job's output. Escape it before showing it. */
export function readLog(store: Store, id: string, limit = 4 * GENERATION_BYTES): string {
  const newer = readEnd(jobFile(store, id, "log"), limit);
  const older = readEnd(jobFile(store, id, "log.old"), limit - newer.length);
  const decoder = new TextDecoder();
  // The limit may have cut the first character in two.
  const text = (decoder.decode(older, { stream: true }) + decoder.decode(newer)).replace(/^\ufffd+/, "");
  // The runner masks what it writes, but a log of format 1 holds the output as it came.
  return maskSecrets(text);
}

export function lastLines(store: Store, id: string, count: number): string {
  const lines = readLog(store, id).trimEnd().split("\n");
  return lines.slice(-count).join("\n");
}

function readEnd(path: string, limit: number): Uint8Array {
  const size = ifPresent(() => Deno.statSync(path).size) ?? 0;
  const length = Math.min(size, limit);
  return readRange(path, size - length, length);
}
