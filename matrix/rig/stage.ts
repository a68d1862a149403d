import { dirname, join, resolve } from "@std/path/posix";
import { readText } from "../../lib/base/files.ts";
import { shellWord } from "../../lib/base/text.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { makeRepository, writeFiles } from "../../tests/support/scratch.ts";
import { type Column, harnessOf } from "./columns.ts";
import { HarnessConfig } from "./config.ts";
import { DRIVERS } from "./drivers.ts";
import { DIST } from "./folders.ts";
import { nodeExecutable } from "./harnesses.ts";
import type { Recorder } from "./lane.ts";
import { type Output, run } from "./process.ts";
import { Session } from "./session.ts";

export interface OpenOptions {
  /** Another harness than this cell's, for a `crossHarness` scenario. */
  column?: Column;
  /** The launch folder, relative to the project. */
  cwd?: string;
  /** More arguments for the harness. */
  args?: string[];
}

/** A scratch home with one project in it, where a cell plays. */
export class Stage {
  readonly harness: HarnessName;
  readonly home: string;
  readonly project: string;
  /** The whole environment of all that is started from now on. */
  readonly env: Record<string, string>;
  /** The user's configuration of the harnesses. */
  readonly config: HarnessConfig;
  #sessions: Session[] = [];

  constructor(
    readonly column: Column,
    /** Holds the home and the temporary folder. */
    readonly root: string,
    /** The harnesses that this user has. */
    readonly harnesses: readonly HarnessName[],
    private readonly record: Recorder,
  ) {
    this.harness = harnessOf(column);
    this.home = join(root, "home");
    this.project = join(this.home, "project");
    this.env = {
      HOME: this.home,
      PATH: [join(this.home, ".local/bin"), dirname(nodeExecutable()), "/usr/bin", "/bin"].join(":"),
      TMPDIR: join(root, "tmp"),
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      NO_COLOR: "1",
      GIT_CONFIG_NOSYSTEM: "1",
    };
    this.config = new HarnessConfig(this.home, harnesses);
  }

  /** Makes the home, and the project with `files` committed. */
  furnish(files: Record<string, string> = {}): void {
    Deno.mkdirSync(join(this.root, "tmp"), { recursive: true });
    // Gemini CLI loads the first `.env` that it finds on its way up.
    writeFiles(this.root, { ".env": "", "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
    makeRepository(this.project, files);
    this.config.prepare(this.project);
  }

  /** Runs the real installer, with any more `flags`. */
  install({ dist = DIST, flags = [] as string[] } = {}): Promise<string> {
    const words = [join(dist, "belay"), "install", "--harness", this.harnesses.join(), "--trust", ...flags];
    return this.succeed(words.map(shellWord).join(" "));
  }

  /** Starts a new session. */
  async open({ column = this.column, cwd = ".", args = [] }: OpenOptions = {}): Promise<Session> {
    this.record("user opens", column);
    const session = new Session(DRIVERS[column], { cwd: this.path(cwd), env: { ...this.env } }, this.record);
    this.#sessions.push(session);
    const { addedHooks, asksForCommands } = this.config;
    await session.launch({ args, addedHooks, asksForCommands });
    return session;
  }

  /** Runs a command line in the user's own terminal, in the project. */
  async terminal(command: string, stdin?: string): Promise<Output> {
    this.record("user runs", command);
    const output = await run(["/bin/sh", "-c", command], { cwd: this.project, env: this.env }, stdin);
    this.record(`exit ${output.code}`, output.stdout + output.stderr);
    return output;
  }

  /** The same, for a command that must exit with 0. Gives its standard output. */
  async succeed(command: string, stdin?: string): Promise<string> {
    const { code, stdout, stderr } = await this.terminal(command, stdin);
    if (code !== 0) throw new Error(`\`${command}\` exited with ${code}:\n${stdout}${stderr}`);
    return stdout;
  }

  /** What `belay status --json` says of a session. */
  async status(session: Session): Promise<Status> {
    return JSON.parse(await this.succeed(`~/.local/bin/belay status --json --session ${session.id}`));
  }

  /** An absolute path, from one relative to the project or starting with `~/`. */
  path(name: string): string {
    return name.startsWith("~/") ? join(this.home, name.slice(2)) : resolve(this.project, name);
  }

  read(name: string): string | undefined {
    return readText(this.path(name));
  }

  write(files: Record<string, string>): void {
    for (const [name, content] of Object.entries(files)) writeFiles("/", { [this.path(name)]: content });
  }

  /** Ends every harness that was started here. */
  async strike(): Promise<void> {
    for (const session of this.#sessions) await session.kill();
  }
}

export interface Status {
  phase: string | null;
  plan: string;
  missing: string[];
  next: string;
  goal: Record<string, unknown> | null;
  outcome: string | null;
}
