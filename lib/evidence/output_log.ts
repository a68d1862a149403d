import { writeAll } from "../base/files.ts";

/** A command that prints without end must fill neither the memory nor the disk. */
const MAX_CHARACTERS = 32_000_000;

/** All that a command printed, kept for reading and, if there is a path, in a new file. */
export class OutputLog {
  #text = "";
  #isCut = false;
  #file?: Deno.FsFile;

  constructor(path?: string) {
    if (path) this.#file = Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
  }

  /** Missing if there was too much to keep. */
  get whole(): string | undefined {
    return this.#isCut ? undefined : this.#text;
  }

  add(text: string): void {
    if (this.#isCut) return;
    this.#text += text;
    this.#isCut = this.#text.length > MAX_CHARACTERS;
    if (this.#file) writeAll(this.#file, this.#isCut ? `${text}\n[Belay kept no more of this output.]\n` : text);
  }

  close(): void {
    this.#file?.close();
  }
}
