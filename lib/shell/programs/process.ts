import { basename, resolve } from "@std/path/posix";
import { Disk } from "../interpreter/disk.ts";
import { type ExitOutcome, type Frame, type Launch, nested, print } from "../interpreter/frame.ts";
import { type DeleteOptions, Recorder, type WriteOptions } from "../interpreter/recorder.ts";
import { ARGUMENTS, EXPORTED, Scope } from "../interpreter/scope.ts";
import { ifKnown, legible, UNKNOWN } from "../interpreter/unknown.ts";
import { anchored } from "../spelled_paths.ts";
import { Options, type Syntax } from "../options.ts";

/** What a program does, told to its process. Without an outcome, it is taken to succeed. */
export type Model = (process: Process) => ExitOutcome | void;

/** One run of a program, as its model sees it. Paths are as the program got them. */
export class Process {
  /** The model has accounted for the output, which is otherwise unknown. */
  hasPrinted = false;
  /** The model cannot tell what the arguments mean. */
  mayWrap = false;

  constructor(readonly name: string, readonly args: string[], readonly launch: Launch, readonly frame: Frame) {}

  get disk(): Frame["analysis"]["disk"] {
    return this.frame.analysis.disk;
  }

  get input(): string {
    return this.frame.input.text;
  }

  options(syntax?: Syntax): Options {
    return new Options(this.args, syntax);
  }

  absolute(path: string): string {
    return anchored(this.launch.cwd, path);
  }

  /** The folder that the program is in after changing to `path`. */
  folderAt(path: string): string {
    const folder = ifKnown(this.absolute(path));
    if (folder === undefined) return UNKNOWN;
    return path.includes("..") ? this.disk.destination(folder) : resolve("/", folder);
  }

  write(path: string | undefined, options?: WriteOptions): void {
    if (path) this.frame.analysis.recorder.write(this.absolute(path), options);
  }

  /** Writes to the value of an output option, where `-` means the standard output. */
  writeOutput(path: string | undefined, options?: WriteOptions): void {
    if (path !== "-") this.write(path, options);
  }

  /** Changes a file in place. */
  edit(path: string | undefined): void {
    this.writeOutput(path, { spares: true });
  }

  /** Notes that the content of `source` is at `target` too, whose write is recorded apart. */
  copied(source: string, target: string): void {
    this.frame.analysis.recorder.copy(this.absolute(source), this.absolute(target));
  }

  delete(path: string, { recursive, to, survives }: DeleteOptions = {}): void {
    const options = { recursive, survives, to: to && this.absolute(to) };
    if (path) this.frame.analysis.recorder.delete(this.absolute(path), options, this.frame.conditions);
  }

  /** Records a read, and gives the text as far as it is known. */
  read(path: string): string {
    if (path === "-" || path === "/dev/stdin") return this.input;
    this.frame.analysis.recorder.read(this.absolute(path));
    return this.disk.content(this.absolute(path));
  }

  print(text: string): void {
    this.hasPrinted = true;
    print(this.frame, text);
  }

  mayDestroy(): void {
    this.frame.analysis.recorder.effects.mayDestroy = true;
  }

  /** Records source text in another language than the shell's. */
  interpret(source: string): void {
    const script = { program: basename(this.name), source: legible(source), cwd: ifKnown(this.launch.cwd) };
    this.frame.analysis.recorder.effects.scripts.push(script);
  }

  /** This process in a container or on another machine. Of all that it starts there, only the runs are recorded. */
  elsewhere(): Process {
    const { analysis } = this.frame;
    const disk = new Disk("/", undefined, analysis.budget);
    const recorder = new Recorder(disk, analysis.budget);
    recorder.effects.runs = recorder.effects.remoteRuns = analysis.recorder.effects.remoteRuns;
    const remote = { ...analysis, env: new Map(), disk, recorder, gitSettings: new Map(), traps: [] };
    const frame = { ...this.frame, analysis: remote, scope: new Scope() };
    // The path of the home there is unknown, but a rule can still tell that it is meant.
    return new Process(this.name, this.args, { cwd: UNKNOWN, env: new Map([["HOME", "~"]]) }, frame);
  }

  /** Starts another program. */
  spawn(words: string[], changes: Partial<Launch> = {}, frame: Frame = this.frame): ExitOutcome {
    if (words.length === 0) return "likely";
    this.hasPrinted = true;
    return frame.analysis.interpreter.program(words, { ...this.launch, finds: undefined, ...changes }, nested(frame));
  }

  /** Runs shell text in a new shell, which sees the exported variables and these `args`, from `$0` on. */
  spawnShell(source: string, [zero = UNKNOWN, ...args]: string[] = [], frame: Frame = this.frame): ExitOutcome {
    this.hasPrinted = true;
    const scope = new Scope(undefined, frame.scope);
    for (const [name, value] of this.launch.env) scope.set(name, [value]);
    scope.set(EXPORTED, [...this.launch.env.keys()]);
    scope.set("0", [zero]);
    scope.set(ARGUMENTS, args);
    scope.enter(this.launch.cwd);
    const outcome = frame.analysis.interpreter.source(source, { ...nested(frame), scope, loop: undefined });
    // An early `exit` may have given another outcome than the last command.
    return outcome === "likely" ? outcome : "unknown";
  }
}
