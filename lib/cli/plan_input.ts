/** What `start` and `plan` both take. */
import { LATE, within } from "../base/deadline.ts";
import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { WORK_KINDS, type WorkKind } from "../model/findings.ts";
import type { CommandContext, Flag } from "./command.ts";

/** A shell may leave stdin open with nothing to come. */
const FIRST_BYTE_MS = 1000;

export const KIND_FLAG: Flag = {
  value: "kind",
  help: "fix (the default), feature or refactor. Only a refactor needs no test that fails without it",
};

export function kindOption(context: CommandContext): WorkKind | undefined {
  const word = context.option("kind");
  if (word === undefined) return undefined;
  const kind = WORK_KINDS.find((known) => known === word.toLowerCase());
  if (!kind) throw new UsageError(`There is no kind ${quoted(word)}. The kinds are ${WORK_KINDS.join(", ")}.`);
  return kind;
}

export async function readStdin(isPromised: boolean): Promise<string> {
  if (Deno.stdin.isTerminal() && !isPromised) return "";
  const reader = Deno.stdin.readable.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  let part = await (isPromised ? reader.read() : within(FIRST_BYTE_MS, reader.read()));
  for (; part !== LATE && !part.done; part = await reader.read()) text += part.value;
  return text;
}
