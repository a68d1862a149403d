/** Programs that turn their input into the arguments of a command. */
import { shellWord } from "../../base/text.ts";
import type { Frame } from "../interpreter/frame.ts";
import { UNKNOWN } from "../interpreter/unknown.ts";
import { withEscapes } from "./printf.ts";
import type { Model, Process } from "./process.ts";

const VALUED = "a d E I J L n P R s S arg-file delimiter max-args max-procs max-chars";

export const REPEATERS: Record<string, Model> = { xargs, parallel };

/** Words parted by blanks, with quotes and backslashes but no expansions. */
export function splitQuoted(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\]+)+/gs) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\(.)/gs, "$1$2$3"));
}

function xargs(process: Process): void {
  const options = process.options({ valued: VALUED, attached: "i l e", ordered: true });
  const command = options.operands.length ? options.operands : ["echo"];
  const input = process.read(options.value("a arg-file") ?? "-");
  const delimiter = options.has("0 null") ? "\0" : withEscapes(options.value("d delimiter") ?? "");
  const lines = input.split(delimiter || "\n").filter(Boolean);
  const run = (words: string[]) => process.spawn(words, {}, withoutInput(process));

  if (options.has("I J i replace")) {
    const marker = options.value("I J i replace") || "{}";
    for (const line of lines) {
      const item = delimiter ? line : splitQuoted(line).join(" ");
      run(command.map((word) => filledIn(process, word, marker, item)));
    }
    return;
  }
  const items = delimiter ? lines : splitQuoted(input);
  const size = Math.max(1, Number(options.value("n max-args")) || items.length);
  const batches = options.has("L l") && !delimiter
    ? lines.map(splitQuoted)
    : Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
  for (const batch of batches.length ? batches : [[]]) run([...command, ...batch]);
}

function parallel(process: Process): void {
  const { operands } = process.options({ valued: "j n N a S jobs", ordered: true });
  const cut = operands.indexOf(":::");
  const template = operands.slice(0, cut < 0 ? undefined : cut).join(" ");
  for (const item of cut < 0 ? process.input.split(/[\n\0]/).filter(Boolean) : operands.slice(cut + 1)) {
    const line = template.includes("{")
      ? filledIn(process, template, "{}", shellWord(item))
      : `${template} ${shellWord(item)}`;
    process.spawnShell(template ? line : item, [], withoutInput(process));
  }
}

/** `word` with `item` in place of each `marker`. */
export function filledIn({ frame }: Process, word: string, marker: string, item: string): string {
  const pieces = word.split(marker);
  frame.analysis.budget.spendOnText(word.length + pieces.length * item.length);
  return pieces.join(item);
}

function withoutInput({ frame }: Process): Frame {
  return { ...frame, input: { text: UNKNOWN } };
}
