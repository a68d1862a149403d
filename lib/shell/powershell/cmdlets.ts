/** The cmdlets that touch files or change the folder, each as the POSIX command that does the same. */
import type { Parameters } from "./parameters.ts";

interface Cmdlet {
  /** Its name and its aliases. On Linux and macOS, `rm`, `mv`, `cp` and `cat` are the native programs. */
  names: string[];
  positional: string[];
  asPosix(given: Parameters): string;
}

const CMDLETS: Cmdlet[] = [
  {
    names: ["remove-item", "ri", "del", "erase", "rd"],
    positional: ["path"],
    asPosix: (given) => onTargets(given, given.has("recurse") ? "rm -rf" : "rm -f"),
  },
  {
    names: ["move-item", "mi", "move"],
    positional: ["path", "destination"],
    asPosix: (given) => onTargets(given, "mv", given.path("destination", ".")),
  },
  {
    names: ["copy-item", "cpi", "copy"],
    positional: ["path", "destination"],
    asPosix: (given) => onTargets(given, given.has("recurse") ? "cp -r" : "cp", given.path("destination", ".")),
  },
  {
    names: ["rename-item", "rni", "ren"],
    positional: ["path", "newname"],
    asPosix: (given) => onTargets(given, "mv", `"$(dirname ${given.targets()[0]})"/${given.path("newname")}`),
  },
  { names: ["new-item", "ni"], positional: ["path"], asPosix: newItem },
  { names: ["set-content"], positional: ["path", "value"], asPosix: (given) => write(given, given.targets()) },
  { names: ["add-content"], positional: ["path", "value"], asPosix: (given) => write(given, given.targets(), true) },
  {
    names: ["out-file", "tee-object", "export-csv", "export-clixml"],
    positional: ["path"],
    asPosix: (given) => write(given, given.targets(), given.has("append")),
  },
  { names: ["clear-content", "clc"], positional: ["path"], asPosix: (given) => onTargets(given, "truncate -s 0") },
  { names: ["get-content", "gc", "type"], positional: ["path"], asPosix: (given) => onTargets(given, "cat") },
  {
    names: ["set-location", "sl", "cd", "chdir"],
    positional: ["path"],
    asPosix: (given) => `cd ${given.targets()[0]}`,
  },
  { names: ["push-location", "pushd"], positional: ["path"], asPosix: (given) => `pushd ${given.targets()[0]}` },
  { names: ["pop-location"], positional: [], asPosix: () => "popd" },
  { names: ["get-location", "gl"], positional: [], asPosix: () => "pwd" },
  {
    names: ["join-path"],
    positional: ["path", "childpath", "additionalchildpath"],
    asPosix: (given) =>
      `echo ${given.path("path")}/${given.path("childpath")}/${given.path("additionalchildpath", "")}`,
  },
  {
    names: ["write-output"],
    positional: ["inputobject"],
    asPosix: (given) => printLines(given.words("inputobject")),
  },
  {
    names: ["start-process", "saps"],
    positional: ["path", "argumentlist"],
    asPosix: startProcess,
  },
];

/** The name may start with its module's, as in `Module\Remove-Item`. */
export function cmdletNamed(name: string): Cmdlet | undefined {
  const bare = name.slice(name.lastIndexOf("\\") + 1).toLowerCase();
  return CMDLETS.find(({ names }) => names.includes(bare));
}

export function printLines(words: string[]): string {
  return `printf '%s\\n' ${words.join(" ")}`;
}

/** With `-Force`, a wildcard takes hidden files too. */
function onTargets(given: Parameters, program: string, destination = ""): string {
  const command = `${program} -- ${given.targets().join(" ")} ${destination}`;
  return given.has("force") ? `(shopt -s dotglob; ${command})` : command;
}

function write(given: Parameters, paths: string[], appends = false): string {
  const tee = `tee ${appends ? "-a " : ""}-- ${paths.join(" ")}`;
  const lines = [...given.words("value"), ...given.words("inputobject")];
  return lines.length ? `${printLines(lines)} | ${tee}` : tee;
}

function newItem(given: Parameters): string {
  const paths = given.has("name") ? [`${given.path("path", ".")}/${given.path("name")}`] : given.targets();
  const type = given.literal("itemtype") ?? given.literal("type") ?? "file";
  // Without `-Force`, a file that exists keeps its content.
  return /^d/i.test(type) ? `mkdir -p -- ${paths.join(" ")}` : write(given, paths, !given.has("force"));
}

/** The arguments are joined, and then split at blanks again. */
function startProcess(given: Parameters): string {
  const join = `ps_arguments="$(echo ${given.words("argumentlist").join(" ")})"`;
  return `(cd ${given.path("workingdirectory", ".")}; ${join}; ${given.path("path")} $ps_arguments)`;
}
