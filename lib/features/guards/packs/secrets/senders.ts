/** Programs that send files to another machine. */
import type { Run } from "../../../../shell/effects.ts";
import { type Argument, Options } from "../../../../shell/options.ts";
import { hasOption } from "../../command_table.ts";
import { runsOf } from "../../concerns.ts";
import type { GuardContext } from "../../context.ts";
import type { Action, Objection } from "../../rule.ts";
import { shown } from "../../wording.ts";
import { filesInFolders } from "./folders.ts";
import { isRemote, localPaths } from "./operands.ts";
import { isCredential, isEnvFile, isTemplate } from "./places.ts";
import { filesReadBy, inputFilesOf } from "./readers.ts";
import { stagedSecret } from "./staging.ts";

/** Stands for the standard input among the files that are sent. */
const INPUT = "-";

const COPIES_WHOLE = /^(?:cp|install|tar|zip|7z)$/;
const CURL_DATA = "d F data data-binary data-ascii data-urlencode form json";
/** A request's body that is a file's whole content, as in `-d "$(cat .env)"`. */
const PASTED_BODY =
  /\s(?:-b|-d|-F|--data[\w-]*|--form|--json|--body|--post-data)[ =]?[^\s$]*\$\(\s*(?:cat\b|base64\b|<)/;

export const SENDERS: { programs: string; sent(args: Argument[], input: string): Argument[] }[] = [
  { programs: "curl", sent: sentByCurl },
  { programs: "wget", sent: (args) => valuesOf(args, "post-file body-file") },
  { programs: "http https xh", sent: (args) => [INPUT, ...args.map((arg) => /^[\w-]*=?@(.+)/.exec(arg ?? "")?.[1])] },
  { programs: "scp rsync rclone aws gsutil gcloud azcopy s3cmd s5cmd mc", sent: copiedAway },
  { programs: "aws", sent: (args) => args.includes("put-object") ? valuesOf(args, "body") : [] },
  {
    programs: "wrangler",
    sent: (args) => args.includes("object") && args.includes("put") ? valuesOf(args, "f file") : [],
  },
  {
    programs: "sftp ftp lftp",
    sent: (_args, input) => [...input.matchAll(/^\s*m?put (\S+)/gm)].map(([, file]) => file),
  },
  { programs: "az", sent: (args) => args.includes("upload") ? valuesOf(args, "f file") : [] },
  { programs: "gh glab", sent: sentToForge },
  { programs: "nc ncat netcat socat telnet ssh sendmail", sent: () => [INPUT] },
  { programs: "mail mailx mutt", sent: (args) => [INPUT, ...valuesOf(args, "a A attach")] },
  { programs: "croc wormhole ffsend pastebinit wgetpaste", sent: (args) => [INPUT, ...args] },
];

export async function findSharing(
  action: Action,
  programs: ReadonlySet<string>,
  context: GuardContext,
): Promise<Objection | undefined> {
  const holdsSecrets = (path: string) => isEnvFile(path) || isCredential(path, context);
  const isCopy = (path: string) =>
    action.writes.some((write) => write.path === path) && originsOf(path, action).some(holdsSecrets);
  const isSecret = (path: string) => holdsSecrets(path) || (!isTemplate(path) && isCopy(path));
  const uploaded = runsOf(action.runs, programs).flatMap((run) => filesSentBy(run, action)).find(isSecret);
  if (uploaded) return sharing(uploaded, "sends", "Send a copy without the secret values");
  const staged = await stagedSecret(action, isSecret, context);
  return staged ? sharing(staged, "stages", "Leave it out and list it in .gitignore") : undefined;
}

function sharing(path: string, verb: string, instead: string): Objection {
  return {
    evidence: { path },
    happened: `It ${verb} ${shown(path)}, a file that holds secrets.`,
    report: ["Who would get to see the file, and why they need it."],
    next: `${instead}, or wait for the user's answer.`,
    summary: `Belay held a command that ${verb} ${shown(path)}.`,
  };
}

function filesSentBy(run: Run, action: Action): string[] {
  const senders = SENDERS.filter(({ programs }) => programs.split(" ").includes(run.program));
  if (senders.length === 0 || hasOption(run.args, "--dry-run|--dryrun|--help")) return [];
  const words = senders.flatMap(({ sent }) => sent(run.args, run.input ?? ""));
  const pastesFile = action.call.kind === "shell" && PASTED_BODY.test(action.call.command);
  const takesInput = words.includes(INPUT) || words.includes("/dev/stdin");
  const piped = takesInput ? inputFilesOf(run, action) : [];
  const source = takesInput ? run.inputSource : undefined;
  const pipeline = source && "start" in source ? action.runs.slice(source.start, source.end) : [];
  const packed = pipeline.filter(({ program }) => COPIES_WHOLE.test(program)).flatMap(filesCopiedBy);
  const named = localPaths(run, words);
  return [...named, ...piped, ...pastesFile ? action.reads : [], ...packed, ...filesInFolders(run, named)];
}

/** The files that an earlier part of the command copies or packs into `path`. */
function originsOf(path: string, { runs }: Action): string[] {
  const copiers = runs.filter(({ program }) => COPIES_WHOLE.test(program));
  return copiers.filter((run) => localPaths(run, run.args).includes(path)).flatMap(filesCopiedBy);
}

function filesCopiedBy(run: Run): string[] {
  const named = filesReadBy(run);
  return [...named, ...filesInFolders(run, named)];
}

function valuesOf(args: Argument[], options: string): string[] {
  return new Options(args, { valued: options }).values(options);
}

function sentByCurl(args: Argument[]): Argument[] {
  const options = new Options(args, { valued: `${CURL_DATA} T upload-file H X u o A b e K` });
  const attached = options.values(CURL_DATA).map((value) => /^(?:[\w[\]-]*=?@|[\w-]+=<)([^;]+)/.exec(value)?.[1]);
  return [...attached, ...options.values("T upload-file")];
}

/** What stands before the last remote place is sent there. */
function copiedAway(args: Argument[]): Argument[] {
  const { operands } = new Options(args, {
    valued: "e i o F J P rsh exclude include exclude-from key-file env-vars-file",
  });
  return operands.slice(0, Math.max(operands.findLastIndex(isRemote), 0));
}

/** `gh secret set` is not among these: it is where a secret belongs. */
function sentToForge(args: Argument[]): Argument[] {
  const { operands } = new Options(args, { valued: "d f t F R desc filename title repo body-file notes-file" });
  const [topic = "", verb = "", ...rest] = operands;
  const attaches = /^(?:gist|snippet|release)$/.test(topic) && /^(?:create|new|upload|edit)$/.test(verb);
  return [...attaches ? [INPUT, ...rest] : [], ...valuesOf(args, "F body-file notes-file input")];
}
