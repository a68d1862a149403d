import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { LANGUAGE_NAMES } from "../features/map/languages.ts";
import { drawMap } from "../features/map/map.ts";
import type { Command, CommandContext } from "./command.ts";

const DEFAULT_BUDGET = 4000;

export const command: Command = {
  summary: "Print the most-referenced definitions of the repository, with their signatures",
  access: "records",
  usage: "[folder]",
  details: `Reads ${LANGUAGE_NAMES} files that are not ignored, vendored or generated. ` +
    "Without a folder, it maps the whole repository.",
  args: [0, 1],
  flags: {
    budget: { value: "tokens", help: `How long the map may be (default ${DEFAULT_BUDGET})` },
    focus: { value: "path", help: "Put this file or folder first, then what it uses" },
  },
  async run(context) {
    const budget = budgetOf(context);
    const request = { folder: context.args[0], focus: context.option("focus"), budget };
    const { text, ...json } = await drawMap(request, context);
    return { text: text || "No definition fits this budget.", json };
  },
};

function budgetOf(context: CommandContext): number {
  const given = context.option("budget") ?? String(DEFAULT_BUDGET);
  if (/^0*[1-9]\d*$/.test(given)) return Number(given);
  throw new UsageError(`--budget takes a whole number of tokens above 0, not ${quoted(given)}.`);
}
