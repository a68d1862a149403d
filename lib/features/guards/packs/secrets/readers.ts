/** Programs that print or copy the files that they are given. */
import { dirname } from "@std/path/posix";
import type { Run } from "../../../../shell/effects.ts";
import { zipExclusions } from "../../../../shell/name_patterns.ts";
import { type Argument, Options } from "../../../../shell/options.ts";
import { hasOption } from "../../command_table.ts";
import { pathFrom } from "../../git/call.ts";
import type { Action } from "../../rule.ts";
import { isRemote, localPaths } from "./operands.ts";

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

/** The files whose content reaches a run's standard input. */
export function inputFilesOf({ inputSource: source }: Run, { runs }: Action): string[] {
  if (!source) return [];
  if ("file" in source) return [source.file];
  return runs.slice(source.start, source.end).flatMap((earlier) => {
    const redirected = earlier.inputSource && "file" in earlier.inputSource ? [earlier.inputSource.file] : [];
    return [...redirected, ...filesReadBy(earlier)];
  });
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
  const excluded = program === "zip" ? zipExclusions(args) : [];
  return options.operands.filter((word) => !isRemote(word) && !excluded.includes(word)).map((word) =>
    pathFrom(folder, word)
  );
}

/** Most of its commands use a key. These print it, unless they are asked for its public half or a check. */
function opensslSources(_options: Options<Argument>, { args }: Run): Argument[] {
  const convertsKey = /^(?:rsa|dsa|ec|pkey|pkcs8|base64)$/.test(args[0] ?? "");
  const isSilent = hasOption(args, "-pubout|-pubin|-out") || (args.includes("-noout") && !args.includes("-text"));
  return convertsKey && !isSilent && args.includes("-in") ? [args[args.indexOf("-in") + 1]] : [];
}
