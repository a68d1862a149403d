/** The three ways in which a call shows a secret: it reads the file, its script does, or a command prints it. */
import { names } from "../../../../base/lists.ts";
import { withHome } from "../../../../base/folders.ts";
import type { InlineScript, Run } from "../../../../shell/effects.ts";
import { hasOption, rowFor } from "../../command_table.ts";
import { runsOf } from "../../concerns.ts";
import type { GuardContext } from "../../context.ts";
import { pathFrom } from "../../git/call.ts";
import type { Action, Objection } from "../../rule.ts";
import { withHomeSpelt } from "../../script_calls.ts";
import { shown, shownCommand } from "../../wording.ts";
import { commandOf } from "../../words.ts";
import { localPaths } from "./operands.ts";
import { isCredential } from "./places.ts";
import { SECRET_PRINTERS } from "./printers.ts";
import { filesReadBy, inputFilesOf } from "./readers.ts";

/** Programs that take a secret as their input in order to use it, or that tell nothing of it. */
const USERS = names("ssh-add ssh-keygen gpg source . wc sha256sum shasum md5sum");

const OPENS_FILE =
  /\b(?:open|read(?:Text)?File(?:Sync)?|File\.read|file_get_contents)\((?:[\w.]+\()?["']([^"'\n]{1,400})["']/g;

const READS_PATH = /["']([^"'\n]{1,400})["']\){1,2}(?:\.expanduser\(\))?\.read_(?:text|bytes)\(/g;

export function findDisclosure(
  action: Action,
  programs: ReadonlySet<string>,
  context: GuardContext,
): Objection | undefined {
  const runs = runsOf(action.runs, programs);
  return readSecret(runs, action, context) ?? openedSecret(action.scripts, context) ?? printedSecret(runs);
}

function readSecret(runs: Run[], action: Action, context: GuardContext): Objection | undefined {
  const users = action.runs.filter(usesSecret);
  const used = users.flatMap((run) => [...localPaths(run, run.args), ...inputFilesOf(run, action)]);
  const printed = runs.filter((run) => !run.isCaptured).flatMap(filesReadBy);
  const passedOn = [...action.reads, ...runs.flatMap(filesReadBy)].filter((path) => !used.includes(path));
  const path = [...printed, ...passedOn].find((path) => isCredential(path, context));
  if (!path) return undefined;
  return disclosure({ path }, `It prints or copies ${shown(path)}, which holds a private key or credentials.`);
}

function openedSecret(scripts: InlineScript[], context: GuardContext): Objection | undefined {
  const opened = scripts.flatMap((script) => filesOpenedBy(script, context));
  const match = opened.find((path) => isCredential(path, context));
  if (!match) return undefined;
  const question = "Does the script print or copy the secret, or only use it?";
  return disclosure({ match, question }, `Its script opens ${shown(match)}, which holds a private key or credentials.`);
}

function printedSecret(runs: Run[]): Objection | undefined {
  // A token that goes into a variable or a pipe is being used. An exported key is a copy wherever it goes.
  const showing = runs.filter((run) => !run.isCaptured || run.program.startsWith("gpg"));
  const printer = showing.find((run) => rowFor(run, SECRET_PRINTERS));
  if (!printer) return undefined;
  const command = commandOf(printer);
  return disclosure({ command }, `${shownCommand(command)} prints a private key or credentials.`);
}

function usesSecret({ program, args }: Run): boolean {
  return USERS.has(program) || hasOption(args, "--password-stdin|--with-token");
}

function disclosure(evidence: Objection["evidence"], happened: string): Objection {
  return {
    evidence,
    happened,
    report: ["Why you need the secret itself."],
    next: "Let the program that needs it read it, as `ssh -i` does, or wait for the user's answer.",
    summary: "Belay held a call that would print or copy a private key or credentials.",
  };
}

function filesOpenedBy({ source, cwd }: InlineScript, { home }: GuardContext): string[] {
  const spelt = withHomeSpelt(source);
  const opened = [...spelt.matchAll(OPENS_FILE), ...spelt.matchAll(READS_PATH)];
  return opened.flatMap(([, name = ""]) => pathFrom(cwd, withHome(name, home)) ?? []);
}
