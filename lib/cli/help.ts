import { COMMON_FLAGS } from "./arguments.ts";
import type { Command, CommandTable, Result } from "./command.ts";

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

export async function overview(commands: CommandTable): Promise<Result> {
  const rows = await Promise.all(
    Object.entries(commands).map(async ([name, load]): Promise<[string, string]> => [
      name,
      (await load()).command.summary,
    ]),
  );
  const text = [
    "Belay checks that a coding agent's changes really work, and keeps it from losing your work.",
    "Usage: belay <command> [--json] [--session <id>]",
    columns(rows),
    "`belay <command> --help` says more. `belay --version` prints the version.",
  ].join("\n\n");
  return { text, json: { commands: Object.fromEntries(rows) } };
}

export function commandHelp(name: string, { summary, usage, details, flags, subcommands, run }: Command): Result {
  const allFlags = { ...flags, ...COMMON_FLAGS };
  const flagRows = Object.entries(allFlags)
    .map(([flag, { value, help }]): [string, string] => [`--${flag}${value ? ` <${value}>` : ""}`, help]);
  const subcommandRows = Object.entries(subcommands ?? {})
    .map(([word, sub]): [string, string] => [`${word} ${sub.usage ?? ""}`.trim(), sub.summary]);
  const shape = `belay ${name} ${usage ?? (subcommands ? run ? "[subcommand]" : "<subcommand>" : "")}`.trim();
  const text = [summary, `Usage: ${shape}`, details, subcommands && columns(subcommandRows), columns(flagRows)];
  return {
    text: text.filter(Boolean).join("\n\n"),
    json: { usage: shape, summary, flags: allFlags, subcommands: Object.fromEntries(subcommandRows) },
  };
}
