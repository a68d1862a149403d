import { maskSecrets } from "./secrets.ts";

/** How much text may wait for the end of its line, or of its private key. */
const MAX_WAITING = 64 * 1024;
/** How much of an overlong line is kept back, as a secret may have begun in it. */
const OVERLAP = 8 * 1024;
const MAX_PROMPT = 1000;
const KEY_START = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/g;

/** Masks one stream of output. A secret may arrive in pieces, so text waits until what follows cannot change it. */
export class StreamMask {
  #waiting = "";
  /** How much of the waiting text has been passed on already. It is kept, as it may name a secret that follows. */
  #shown = 0;

  /** Takes the next piece, and gives the text that can be passed on now. */
  push(piece: string): string {
    this.#waiting += piece;
    let ready = this.#release(endOfWholeLines(this.#waiting));
    if (this.#waiting.length > MAX_WAITING) ready += this.#release(safeCut(this.#waiting));
    return ready + this.#showQuestion();
  }

  /** Gives the rest, once the stream has ended. */
  end(): string {
    return this.#release(this.#waiting.length);
  }

  #release(length: number): string {
    if (length === 0) return "";
    const ready = maskSecrets(this.#waiting.slice(0, length)).slice(this.#shown);
    this.#waiting = this.#waiting.slice(length);
    this.#shown = 0;
    return ready;
  }

  /** A program that hangs on a question has not ended its line, and its log should still show the question. */
  #showQuestion(): string {
    if (this.#waiting.length > MAX_PROMPT) return "";
    const words = /^[\w ,.:?!()/[\]]*[:?)\]] /.exec(this.#waiting)?.[0] ?? "";
    if (words.length <= this.#shown || maskSecrets(words) !== words) return "";
    const ready = words.slice(this.#shown);
    this.#shown = words.length;
    return ready;
  }
}

/** Where the last whole line ends, or the last one before a private key that has not ended yet. */
function endOfWholeLines(text: string): number {
  let end = startOfLine(text, text.length);
  const keyStarts = [...text.matchAll(KEY_START)].map((match) => match.index);
  const lastKey = keyStarts.findLast((start) => start < end);
  if (lastKey !== undefined && !text.slice(lastKey, end).includes("-----END ")) end = startOfLine(text, lastKey);
  return end;
}

function startOfLine(text: string, position: number): number {
  const before = text.slice(0, position);
  return Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}

/** A place near the end of a long text that parts no secret from its name or from its own rest. */
function safeCut(text: string): number {
  const whole = maskSecrets(text);
  for (let cut = text.length - OVERLAP; cut > text.length - MAX_WAITING; cut -= OVERLAP) {
    const partsCharacter = /[\udc00-\udfff]/.test(text.charAt(cut));
    const end = partsCharacter ? cut - 1 : cut;
    if (maskSecrets(text.slice(0, end)) + maskSecrets(text.slice(end)) === whole) return end;
  }
  return text.length;
}
