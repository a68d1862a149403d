/** Programs that print or copy the files that they are given, and commands that print a stored secret. */
import { dirname } from "@std/path/posix";
import { withHome } from "../../../../base/folders.ts";
import type { InlineScript, Run } from "../../../../shell/effects.ts";
import { type Argument, Options } from "../../../../shell/options.ts";
import { type CommandRow, hasOption, rowFor } from "../../command_table.ts";
import { names, runsOf } from "../../concerns.ts";
import type { GuardContext } from "../../context.ts";
import { pathFrom } from "../../git/call.ts";
import type { Action, Objection } from "../../rule.ts";
import { withHomeSpelt } from "../../script_calls.ts";
import { shown, shownCommand } from "../../wording.ts";
import { commandOf } from "../../words.ts";
import { isRemote, localPaths } from "./operands.ts";
import { isCredential } from "./places.ts";

interface Reader {
  programs: string;
  valued?: string;
  /** Options with which it shows nothing of the content. */
  unless?: string;
  /** The files that it reads, where those are not simply its operands. */
  sources?(options: Options<Argument>, run: Run): Argument[];
}

export const READERS: Reader[] = [
  { programs: "cat tac head tail nl less more bat batcat strings xxd od hexdump base64 base32" },
  { programs: "cut sort uniq rev fold paste pr column gzip zcat xclip comm expand fmt iconv" },
  { programs: "perl ruby", valued: "e E", sources: (options) => options.has("n p") ? options.operands : [] },
  { programs: "rtk", sources: ({ operands }) => operands[0] === "read" ? operands.slice(1) : [] },
  { programs: "python python3", sources: ({ operands }) => operands[0] === "json.tool" ? operands.slice(1, 2) : [] },
  { programs: "sqlite3", sources: ({ operands }) => operands.slice(0, 1) },
  { programs: "git", sources: (options) => options.has("no-index") ? options.operands : [] },
  { programs: "docker podman kubectl", sources: ({ operands }) => operands[0] === "cp" ? operands.slice(1, -1) : [] },
  { programs: "curl", sources: ({ operands }) => operands.map((url) => /^file:\/\/(.+)/.exec(url ?? "")?.[1]) },
  { programs: "mv", sources: movedSources },
  { programs: "diff sdiff", unless: "-q|--brief" },
  {
    programs: "grep egrep fgrep rg ag ack",
    valued: "e f g t m A B C regexp file glob type include exclude exclude-dir",
    unless: "-q|--quiet|-l|--files-with-matches|-L|-c|--count|--files",
    sources: (options) => options.operands.slice(options.has("e f regexp file") ? 0 : 1),
  },
  { programs: "awk gawk mawk sed jq yq", valued: "F v", sources: ({ operands }) => operands.slice(1) },
  { programs: "openssl", sources: opensslSources },
  {
    programs: "cp install ditto rsync scp",
    valued: "e i o F J m rsh exclude",
    unless: "--dry-run",
    sources: copiedSources,
  },
  { programs: "tar bsdtar zip 7z", valued: "C directory exclude", sources: packedSources },
];

export const SECRET_PRINTERS: CommandRow[] = [
  { programs: "gpg gpg2", commands: ["--export-secret-keys|--export-secret-key|--export-secret-subkeys"] },
  { programs: "security", commands: ["dump-keychain|export", "find-*-password -w|-g"] },
  { programs: "gh", commands: ["auth token", "auth status -t|--show-token"] },
  { programs: "aws", commands: ["configure export-credentials", "configure get *secret_access_key|*session_token"] },
  { programs: "aws", commands: ["secretsmanager get-secret-value"] },
  { programs: "gcloud", commands: ["auth ... print-access-token|print-refresh-token", "secrets versions access"] },
  { programs: "az", commands: ["account get-access-token", "keyvault secret show"] },
  { programs: "heroku fly flyctl", commands: ["auth:token", "auth token"] },
  { programs: "secret-tool", commands: ["lookup|search"] },
  { programs: "kubectl", commands: ["config view --raw", "get secret|secrets|secret/* -o=yaml|-o=json"] },
  { programs: "git", commands: ["credential fill"] },
];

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
  const used = action.runs.filter(usesSecret).flatMap((run) => [
    ...localPaths(run, run.args),
    ...inputFilesOf(run, action),
  ]);
  const printed = runs.filter((run) => !run.isCaptured).flatMap(filesReadBy);
  const passedOn = [...action.reads, ...runs.flatMap(filesReadBy)].filter((path) => !used.includes(path));
  const read = [...printed, ...passedOn];
  const path = read.find((path) => isCredential(path, context));
  if (path) {
    return disclosure({ path }, `It prints or copies ${shown(path)}, which holds a private key or credentials.`);
  }

  const opened = action.scripts.flatMap((script) => filesOpenedBy(script, context));
  const match = opened.find((path) => isCredential(path, context));
  if (match) {
    const question = "Does the script print or copy the secret, or only use it?";
    return disclosure(
      { match, question },
      `Its script opens ${shown(match)}, which holds a private key or credentials.`,
    );
  }

  // A token that goes into a variable or a pipe is being used. An exported key is a copy wherever it goes.
  const printer = runs.find((run) =>
    (!run.isCaptured || run.program.startsWith("gpg")) && rowFor(run, SECRET_PRINTERS)
  );
  if (!printer) return undefined;
  const command = commandOf(printer);
  return disclosure({ command }, `${shownCommand(command)} prints a private key or credentials.`);
}

function usesSecret({ program, args }: Run): boolean {
  return USERS.has(program) || hasOption(args, "--password-stdin|--with-token");
}

/** The files whose content reaches a run's standard input. */
export function inputFilesOf({ inputSource: source }: Run, { runs }: Action): string[] {
  if (!source) return [];
  if ("file" in source) return [source.file];
  return runs.slice(source.start, source.end).flatMap((earlier) => {
    const redirected = earlier.inputSource && "file" in earlier.inputSource ? [earlier.inputSource.file] : [];
    return [...redirected, ...filesReadBy(earlier)];
  });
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

export function filesReadBy(run: Run): string[] {
  const reader = READERS.find(({ programs }) => programs.split(" ").includes(run.program));
  if (!reader || (reader.unless && hasOption(run.args, reader.unless))) return [];
  const options = new Options(run.args, { valued: reader.valued });
  return localPaths(run, reader.sources?.(options, run) ?? options.operands);
}

/** A backup beside the original is as well kept as that is. */
function copiedSources({ operands }: Options<Argument>, run: Run): Argument[] {
  if (run.program === "cp" && hasOption(run.args, "-t|--target-directory")) return operands;
  const [target] = localPaths(run, operands.slice(-1));
  const staysBeside = (source: string) => dirname(source) === dirname(target ?? "/") && target?.startsWith(source);
  return localPaths(run, operands.slice(0, -1)).filter((source) => !staysBeside(source));
}

/** Moving a key matters where it leaves a hidden folder, such as `~/.ssh`, for an ordinary one. */
function movedSources({ operands }: Options<Argument>, run: Run): Argument[] {
  const isHidden = (path: string) => path.includes("/.");
  if (localPaths(run, operands.slice(-1)).every(isHidden)) return [];
  return localPaths(run, operands.slice(0, -1)).filter(isHidden);
}

function packedSources(options: Options<Argument>, { program, args, cwd }: Run): Argument[] {
  const unpacks = program.endsWith("tar") && /^-?[a-z]*[xt][a-z]*$|^--(?:extract|list)$/.test(args[0] ?? "");
  if (unpacks) return [];
  const folder = pathFrom(cwd, options.value("C directory") ?? ".");
  return options.operands.filter((word) => !isRemote(word)).map((word) => pathFrom(folder, word));
}

/** Most of its commands use a key. These print it, unless they are asked for its public half or a check. */
function opensslSources(_options: Options<Argument>, { args }: Run): Argument[] {
  const convertsKey = /^(?:rsa|dsa|ec|pkey|pkcs8|base64)$/.test(args[0] ?? "");
  const isSilent = hasOption(args, "-pubout|-pubin|-out") || (args.includes("-noout") && !args.includes("-text"));
  return convertsKey && !isSilent && args.includes("-in") ? [args[args.indexOf("-in") + 1]] : [];
}
