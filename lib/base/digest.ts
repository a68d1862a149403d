import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** SHA-256 of a short text, in hex. Large inputs are quicker through `crypto.subtle`. */
export function sha256Hex(text: string): string {
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}

/** A 64-bit name for a text: enough to tell apart the prompts, plans and folders of one user. */
export function digest(text: string): string {
  return sha256Hex(text).slice(0, 16);
}

/** Eight random hex digits. */
export function randomId(): string {
  return crypto.randomUUID().slice(0, 8);
}
