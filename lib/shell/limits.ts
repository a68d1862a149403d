import { BelayError } from "../base/errors.ts";

const MAX_COMMAND_BYTES = 1024 * 1024;
export const MAX_NESTING = 32;

/** A call that is too large to judge. It is refused, as its unread part could hold anything. */
export class LimitError extends BelayError {
  override name = "LimitError";
}

export function assertCommandSize(command: string): void {
  if (new TextEncoder().encode(command).length <= MAX_COMMAND_BYTES) return;
  throw new LimitError("The shell command is over the limit of 1 MiB.");
}

export function tooDeep(): LimitError {
  return new LimitError(`The shell command is over the nesting limit of ${MAX_NESTING} levels.`);
}

export function tooMuchWork(): LimitError {
  return new LimitError("The loops, functions and expansions of the shell command are over the limit of analysis.");
}
