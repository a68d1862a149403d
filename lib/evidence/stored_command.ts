/** Receipts say which command ran, without keeping the secrets in it. */
import { digest } from "../base/digest.ts";
import { maskSecrets } from "../base/secrets.ts";

/** The digest tells apart commands that differ only in what was masked. */
export function storedCommand(command: string): string {
  const masked = maskSecrets(command);
  return masked === command ? command : `${masked} # ${digest(command)}`;
}

/** Whether `stored` stands for `command`. Format 1 stored every command as it was. */
export function isStoredCommand(stored: string, command: string): boolean {
  return stored === command || (stored.includes(" # ") && stored === storedCommand(command));
}
