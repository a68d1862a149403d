import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { COMMON_FLAGS } from "./arguments.ts";
import type { Command, CommandTable, Flag } from "./command.ts";
import { COMPLETION_SCRIPTS, type Position } from "./completion_scripts.ts";

const SHELLS = Object.keys(COMPLETION_SCRIPTS);

export const command: Command = {
  summary: "Print the tab completions for a shell",
  access: "reads",
  usage: `<${SHELLS.join("|")}>`,
  details: [
    'bash: add to ~/.bashrc    eval "$(belay completions bash)"',
    'zsh:  add to ~/.zshrc     eval "$(belay completions zsh)"    (after compinit)',
    "fish: run once            belay completions fish > ~/.config/fish/completions/belay.fish",
  ].join("\n"),
  args: [1, 1],
  async run({ args: [shell = ""], commands }) {
    if (!SHELLS.includes(shell)) {
      throw new UsageError(`There are no completions for ${quoted(shell)}. Choose from ${SHELLS.join(", ")}.`);
    }
    const script = COMPLETION_SCRIPTS[shell]!(await positionsOf(commands));
    return { text: script, json: { shell, script } };
  },
};

async function positionsOf(table: CommandTable): Promise<Position[]> {
  const loading = Object.entries(table).map(async ([name, load]) => [name, (await load()).command]);
  const subcommands = Object.fromEntries(await Promise.all(loading));
  return positionsUnder([], { summary: "", subcommands, flags: { version: { help: "Print the version" } } });
}

/** The deepest come first, so that a script can take the first that fits. */
function positionsUnder(path: string[], { subcommands = {}, flags, usage }: Command): Position[] {
  const below = Object.entries(subcommands);
  const words = [...below.map(([word, { summary }]) => ({ word, help: summary })), ...choicesIn(usage)];
  const asOffer = ([name, { help }]: [string, Flag]) => ({ word: `--${name}`, help });
  return [
    ...below.flatMap(([word, subcommand]) => positionsUnder([...path, word], subcommand)),
    { path: path.join(" "), words, flags: Object.entries({ ...flags, ...COMMON_FLAGS }).map(asOffer) },
  ];
}

/** The words of a usage that starts like `<bash|zsh|fish>`. */
function choicesIn(usage = ""): Position["words"] {
  const choices = /^[<[]([a-z]+(?:\|[a-z]+)+)[>\]]/.exec(usage)?.[1]?.split("|") ?? [];
  return choices.map((word) => ({ word, help: "" }));
}
