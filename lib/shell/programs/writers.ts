/** Programs that write to a file which an argument names. */
import { basename } from "@std/path/posix";
import { UNKNOWN } from "../interpreter/unknown.ts";
import { anchored, childOf } from "../spelled_paths.ts";
import type { Model, Process } from "./process.ts";
import { runOther } from "./scripts.ts";

const CURL_VALUED = "o D c d H X u A e b F T w m x K E r C Y y z U output output-dir dump-header cookie-jar data " +
  "data-raw data-binary data-urlencode json header request user user-agent referer cookie form upload-file write-out " +
  "max-time connect-timeout retry proxy config url stderr trace trace-ascii";
const WGET_VALUED = "O P o a t T w U e i l A R output-document directory-prefix output-file append-output tries " +
  "timeout header user-agent post-data input-file";

export const WRITERS: Record<string, Model> = {
  tee,
  sponge(process) {
    const options = process.options();
    process.write(options.operands[0], { text: process.input, keeps: options.has("a"), spares: true });
    process.print(process.input);
  },
  touch: writesOperands("d r t date reference time", true),
  truncate(process) {
    const options = process.options({ valued: "s r size reference" });
    const onlyGrows = /^[+>%]/.test(options.value("s size") ?? "");
    for (const path of options.operands) process.write(path, { spares: onlyGrows });
  },
  fallocate: writesOperands("l o length offset", true),
  mkfifo: writesOperands("m mode", true),
  chmod,
  mkdir(process) {
    process.print("");
    const { recorder } = process.frame.analysis;
    for (const path of process.options({ valued: "m mode" }).operands) recorder.makeFolder(process.absolute(path));
  },
  dd(process) {
    const setting = (name: string) =>
      process.args.findLast((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
    const spares = setting("oflag")?.includes("append") && setting("conv")?.includes("notrunc");
    process.write(setting("of"), { text: process.read(setting("if") ?? "-"), spares });
  },
  curl,
  wget,
  sort(process) {
    const options = process.options({ valued: "o k t S T output key field-separator" });
    const output = options.value("o output");
    process.write(output, { spares: options.operands.some((path) => path === output) });
    if (options.operands.length === 0 && !options.has("o output")) process.print(process.input);
  },
  uniq: writesSecondOperand("f s w"),
  xxd: writesSecondOperand("c g l s o"),
  ddrescue: writesSecondOperand("b c i o r s"),
  split: writesSecondOperand("a b C l n t"),
  shuf: writesOption("i n"),
  iconv: writesOption("f t"),
  base64: writesOption("w i"),
  pandoc: writesOption("f t"),
  gpg: writesOption("r u"),
  "ssh-keygen"(process) {
    const options = process.options({ valued: "a b C E f m N O P t" });
    const makesKey = options.has("t N") && !options.has("p y l e i c s");
    if (makesKey) process.write(options.value("f"));
  },
  openssl: (process) => process.args.forEach((arg, at) => arg === "-out" && process.write(process.args[at + 1])),
  vercel(process) {
    const [topic, verb, file = ".env.local"] = process.options({ valued: "e t environment git-branch token" }).operands;
    if (topic === "env" && verb === "pull") process.write(file);
    else runOther(process);
  },
  sqlite3(process) {
    const [database, ...statements] = process.args.filter((arg) => !arg.startsWith("-"));
    const changes = /(?:^|;)[ \t]*(?:insert|update|delete|replace|create|drop|alter)\s/im;
    if (database !== ":memory:" && changes.test(statements.join(";") || process.input)) process.edit(database);
    if (database !== ":memory:" && statements.some((text) => text.startsWith(".restore "))) process.write(database);
  },
};

function tee(process: Process): void {
  const options = process.options();
  for (const path of options.operands) process.write(path, { text: process.input, keeps: options.has("a append") });
  process.print(process.input);
}

function writesOperands(valued: string, keeps = false): Model {
  return (process) => process.options({ valued }).operands.forEach((path) => process.write(path, { keeps }));
}

function writesSecondOperand(valued: string): Model {
  return (process) => process.writeOutput(process.options({ valued }).operands[1]);
}

function writesOption(valued: string): Model {
  return (process) => process.writeOutput(process.options({ valued: `o output ${valued}` }).value("o output"));
}

/** A mode such as `-x` looks like an option. */
function chmod(process: Process): void {
  const words = process.args.filter((arg) => !/^-(?:[Rcfv]+$|-)/.test(arg));
  const hasMode = !process.args.some((arg) => arg.startsWith("--reference"));
  for (const path of words.slice(hasMode ? 1 : 0)) process.write(path, { keeps: true, text: "" });
}

function curl(process: Process): void {
  const options = process.options({ valued: CURL_VALUED });
  const urls = [...options.operands, ...options.values("url")];
  const names = [
    ...options.values("o output"),
    ...options.has("O remote-name remote-name-all") ? urls.map(remoteName) : [],
  ];
  const folder = options.value("output-dir");
  for (const name of names) process.writeOutput(folder && name !== "-" ? anchored(folder, name) : name);
  for (const path of options.values("D c dump-header cookie-jar stderr trace trace-ascii")) process.writeOutput(path);
}

function wget(process: Process): void {
  const options = process.options({ valued: WGET_VALUED, attached: "n" });
  for (const path of options.values("O o a output-document output-file append-output")) process.writeOutput(path);
  if (options.has("O output-document spider")) return;
  const folder = options.value("P directory-prefix") ?? ".";
  for (const url of options.operands) process.write(childOf(folder, remoteName(url)), { keeps: true });
}

function remoteName(url: string): string {
  const name = basename(url.split(/[?#]/)[0]!);
  return name.includes(UNKNOWN) ? "*" : name;
}
