import { BelayError, UsageError } from "../../base/errors.ts";
import { listed, quoted } from "../../base/text.ts";
import type { Check } from "../../model/pins.ts";

export interface Wish {
  names: string[];
  /** A command line of the subagent's own, or "". */
  command: string;
}

/** What `evidence record` runs: the named checks, else all of them, and only without any the subagent's command. */
export function chooseCommands(checks: Check[], wish: Wish, record: string): Pick<Check, "name" | "command">[] {
  const known = listed(checks.map(({ name }) => quoted(name)), 20) || "none";
  const unknown = wish.names.find((name) => !checks.some((check) => check.name === name));
  if (unknown !== undefined) throw new UsageError(`There is no check ${quoted(unknown)}. The checks are: ${known}.`);
  if (!checks.length) {
    if (wish.command) return [{ name: "evidence", command: wish.command }];
    throw new UsageError(`The project has no checks. Name a command that tests your change: ${record} -- <command>`);
  }
  if (wish.command && !checks.some(({ command }) => command === wish.command)) {
    throw new BelayError(`The project has checks (${known}), so no other command is evidence. Run \`${record}\`.`);
  }
  const chosen = checks.filter(({ name, command }) => wish.names.includes(name) || command === wish.command);
  return chosen.length ? chosen : checks;
}
