/** Programs that run the rest of their arguments as a command. */
import type { ExitOutcome } from "../interpreter/frame.ts";
import { Options } from "../options.ts";
import { printStandIns } from "./printers.ts";
import type { Model, Process } from "./process.ts";
import { runOther } from "./scripts.ts";
import { splitQuoted } from "./xargs.ts";

interface Wrapping {
  valued?: string;
  /** How many operands of its own come before the command. */
  skips?: number;
  /** Options with which it runs nothing. */
  idle?: string;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options whose value is shell text. */
  script?: string;
  /** Options that name a file to write to. */
  output?: string;
  /** Long options that it takes with one dash, as the tools of macOS do. */
  oneDash?: string;
  /** The command may be a builtin of the present shell. */
  inShell?: boolean;
}

const NPX: Wrapping = { valued: "p c w package call workspace", script: "c call" };
const UV: Wrapping = { valued: "p with python project directory extra group env-file from", folder: "directory" };

export const WRAPPERS: Record<string, Model> = {
  sudo: wrapper({
    valued: "u g h p C D r t U T R user group host prompt chdir",
    idle: "l v e list",
    folder: "D chdir",
  }),
  doas: wrapper({ valued: "u C" }),
  env,
  command(process) {
    if (process.args[0] === "-v") printStandIns(process, process.args.slice(1));
    return unwrap(process, process.args, { idle: "v V", inShell: true });
  },
  builtin: wrapper({ inShell: true }),
  noglob: wrapper({ inShell: true }),
  nocorrect: wrapper({ inShell: true }),
  repeat: wrapper({ skips: 1, inShell: true }),
  exec: wrapper({ valued: "a" }),
  time: wrapper({ valued: "o f output format", output: "o output" }),
  timeout: wrapper({ valued: "s k signal kill-after", skips: 1 }),
  nice: wrapper({ valued: "n adjustment" }),
  ionice: wrapper({ valued: "c n class classdata", idle: "p P u" }),
  chrt: wrapper({ skips: 1, idle: "p" }),
  taskset: wrapper({ skips: 1, idle: "p" }),
  stdbuf: wrapper({ valued: "i o e input output error" }),
  strace: wrapper({ valued: "e o p s u E", output: "o" }),
  caffeinate: wrapper({ valued: "t w" }),
  xcrun: wrapper({ valued: "sdk toolchain", idle: "f find", oneDash: "sdk toolchain find run log verbose no-cache" }),
  arch: wrapper({ valued: "arch d e", oneDash: "arch arm64 arm64e x86_64 x86_64h i386" }),
  "sandbox-exec": wrapper({ valued: "f n p D" }),
  taskpolicy: wrapper({ valued: "c d g t l S", idle: "p" }),
  lockf: wrapper({ valued: "t", skips: 1 }),
  "xvfb-run": wrapper({ valued: "n s e f server-args" }),
  ...Object.fromEntries(
    ["nohup", "setsid", "busybox", "toybox", "chronic", "unbuffer", "fakeroot", "shx", "cross-env"]
      .map((name) => [name, wrapper({})]),
  ),
  flock(process) {
    const [, ...command] = process.options({ valued: "w E timeout wait", ordered: true }).operands;
    return /^(?:-c|--command)$/.test(command[0] ?? "") ? process.spawnShell(command[1] ?? "") : process.spawn(command);
  },
  watch(process) {
    const options = process.options({ valued: "n interval", ordered: true });
    return options.has("x exec") ? process.spawn(options.operands) : process.spawnShell(options.operands.join(" "));
  },
  concurrently: runsOperands("n c p s m names prefix prefix-colors success max-processes"),
  hyperfine: runsOperands("w r m M n warmup runs min-runs max-runs command-name", "p s c prepare setup cleanup"),
  at: (process) => process.spawnShell(process.input),
  batch: (process) => process.spawnShell(process.input),
  tmux,
  "nix-shell": (process) => process.spawnShell(process.options({ valued: "run command" }).value("run command") ?? ""),
  su: runsOption,
  runuser: runsOption,
  script,
  npx: wrapper(NPX),
  bunx: wrapper(NPX),
  pnpx: wrapper(NPX),
  uvx: wrapper(UV),
  npm: subcommand("exec x", NPX),
  pnpm: subcommand("exec dlx", {}),
  yarn: subcommand("exec dlx", {}),
  bundle: subcommand("exec", {}),
  uv: subcommand("run", UV),
  poetry: subcommand("run", {}),
  pipenv: subcommand("run", {}),
  pdm: subcommand("run", {}),
  conda: subcommand("run", { valued: "n p name prefix cwd", folder: "cwd" }),
  direnv: subcommand("exec", { skips: 1 }),
  mise(process) {
    const start = process.args.indexOf("--") + 1;
    return start && /^(?:exec|x)$/.test(process.args[0]!)
      ? process.spawn(process.args.slice(start))
      : runOther(process);
  },
};

function wrapper(wrapping: Wrapping): Model {
  return (process) => unwrap(process, process.args, wrapping);
}

function subcommand(names: string, wrapping: Wrapping): Model {
  return (process) => {
    const [name = "", ...args] = process.args;
    // pnpm and yarn run an installed program without being told to.
    if (name === "rimraf") return process.spawn(process.args);
    return names.split(" ").includes(name) ? unwrap(process, args, wrapping) : runOther(process);
  };
}

function unwrap(process: Process, args: string[], wrapping: Wrapping): ExitOutcome | void {
  const { valued, skips = 0, idle = "", folder = "", script = "", output = "", inShell } = wrapping;
  const options = new Options(withTwoDashes(args, wrapping), { valued, ordered: true });
  if (options.has(idle)) return "unknown";
  process.write(options.value(output));
  if (options.has(script)) return process.spawnShell(options.value(script) ?? "");
  const command = options.operands.slice(skips);
  if (command[0] === "--") command.shift();
  // A package runner takes a version after the name.
  if (wrapping === NPX && command[0]) command[0] = command[0].replace(/(?<=.)@[^/]*$/, "");
  if (inShell) return process.spawn(command, { finds: "builtins" });
  return spawnWithVariables(process, command, new Map(process.launch.env), options.value(folder));
}

/** The wrapper's own arguments, with a second dash for each long option that it takes with one. */
function withTwoDashes(args: string[], { oneDash, valued = "" }: Wrapping): string[] {
  if (!oneDash) return args;
  const words = [...args];
  for (let at = 0; words[at]?.startsWith("-"); at++) {
    const name = words[at]!.replace(/^--?/, "");
    if (oneDash.split(" ").includes(name)) words[at] = `--${name}`;
    if (valued.split(" ").includes(name)) at++;
  }
  return words;
}

/** On Linux the command is the value of `-c`. On BSD it follows the name of the log file. */
function script(process: Process): ExitOutcome {
  const [log, ...command] = process.options({ valued: "c t T command", ordered: true }).operands;
  const isBsd = command.length > 0 && !command[0]!.startsWith("-");
  process.write(log, { keeps: true });
  return isBsd ? process.spawn(command) : runsOption(process);
}

function env(process: Process): ExitOutcome {
  const syntax = { valued: "u C S P a unset chdir split-string argv0", ordered: true };
  let options = process.options(syntax);
  const folder = options.value("C chdir");
  const variables = new Map(options.has("i ignore-environment") ? [] : process.launch.env);
  for (const name of options.values("u unset")) variables.delete(name);
  const line = options.value("S split-string");
  if (line !== undefined) options = new Options([...splitQuoted(line), ...options.operands], syntax);
  const command = options.operands.slice(options.operands[0] === "-" ? 1 : 0);
  return spawnWithVariables(process, command, variables, options.value("C chdir") ?? folder);
}

/** Runs a command that may start with `NAME=value` words. */
function spawnWithVariables(process: Process, words: string[], env: Map<string, string>, folder?: string): ExitOutcome {
  let start = 0;
  for (; /^\w+=/.test(words[start] ?? ""); start++) {
    const [name = "", ...value] = words[start]!.split("=");
    env.set(name, value.join("="));
  }
  return process.spawn(words.slice(start), { env, cwd: folder ? process.folderAt(folder) : process.launch.cwd });
}

/** Each operand is shell text, and so is the value of each of the `scripts` options. */
function runsOperands(valued: string, scripts = ""): Model {
  return (process) => {
    const options = process.options({ valued: `${valued} ${scripts}`.trim() });
    for (const source of [...options.values(scripts), ...options.operands]) process.spawnShell(source);
    return "unknown";
  };
}

/** A new session, window or pane starts its command. */
function tmux(process: Process): ExitOutcome | void {
  const [verb = "", ...args] = process.options({ valued: "f L S", ordered: true }).operands;
  const options = new Options(args, { valued: "c e F l n s t x y", ordered: true });
  const command = options.operands;
  if (!/^(?:new|new-session|new-window|neww|split-window|splitw)$/.test(verb)) return;
  const cwd = process.folderAt(options.value("c") ?? ".");
  return process.spawn(command.length === 1 ? ["sh", "-c", ...command] : command, { cwd });
}

function runsOption(process: Process): ExitOutcome {
  const options = process.options({ valued: "c s g u command shell" });
  const source = options.value("c command");
  if (source !== undefined) return process.spawnShell(source);
  return process.spawn(options.has("u") ? options.operands : []);
}
