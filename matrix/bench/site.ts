import { ensureDirSync } from "@std/fs";
import { join } from "@std/path/posix";
import type { HookName } from "../../lib/harness/event.ts";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import { dropFromCache, execute, type Launch } from "./measure.ts";

const SETTINGS = '[checks]\ntest = "true"\n\n[workflow]\naudit = false\nmax_holds = 100000\n';
const PLAN = "## Steps\n- Rename the helper\n\n## Acceptance\n- The suite passes\n";

/** A scratch home with Belay installed in it, and one git repository with a `belay.toml`. */
export class Site {
  readonly project: string;
  readonly env: Record<string, string>;
  readonly bin: string;

  constructor(readonly home: string, dist: string, files: number) {
    this.project = join(home, "project");
    this.env = { HOME: home, PATH: Deno.env.get("PATH") ?? "", GIT_CONFIG_NOSYSTEM: "1" };
    this.bin = join(home, ".local/share/belay/bin");
    for (let index = 0; index < files; index++) {
      ensureDirSync(join(this.project, `src/m${index % 200}`));
      this.touch(index, 0);
    }
    Deno.writeTextFileSync(join(this.project, "belay.toml"), SETTINGS);
    Deno.writeTextFileSync(join(this.project, "README.md"), "# Modules\n\nEach starts with `value = 0;`.\n");
    this.#commitAll(this.project);
    execute(this.command(join(dist, "belay"), "install", "--harness", HARNESS_NAMES.join(","), "--trust"));
    dropFromCache(join(this.bin, "belay"));
  }

  /** Gives a source file the content of that revision. */
  touch(index: number, revision: number): void {
    const line = `export const value${index} = ${revision};\n`;
    Deno.writeTextFileSync(join(this.project, `src/m${index % 200}/f${index}.ts`), line.repeat(30));
  }

  addSubmodule(): void {
    const folder = join(this.project, "vendor");
    ensureDirSync(folder);
    for (let index = 0; index < 100; index++) Deno.writeTextFileSync(join(folder, `v${index}.ts`), "export {};\n");
    this.#commitAll(folder);
    execute(this.command("git", "submodule", "--quiet", "add", "./vendor", "vendor"));
  }

  #commitAll(folder: string): void {
    const git = (...args: string[]) => execute(this.command("git", "-C", folder, ...args));
    git("init", "-q", "-b", "main");
    git("add", "-A");
    git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "-qm", "Start");
  }

  command(...argv: string[]): Launch {
    return { argv, cwd: this.project, env: this.env };
  }

  belay(...args: string[]): Launch {
    return this.command(join(this.bin, "belay"), ...args);
  }

  hook(harness: HarnessName, hook: HookName, session: string, fields: object): Launch {
    const payload = {
      session_id: session,
      cwd: this.project,
      transcript_path: join(this.home, "transcript.jsonl"),
      ...fields,
    };
    return { ...this.command(join(this.bin, `belay-${hook}`), "--harness", harness), stdin: JSON.stringify(payload) };
  }

  sessionStart(harness: HarnessName, session: string): Launch {
    return this.hook(harness, "session-start", session, { hook_event_name: "SessionStart", source: "startup" });
  }

  /** Starts a session and takes a cycle to build. */
  building(harness: HarnessName, session: string): void {
    execute(this.sessionStart(harness, session));
    execute(this.belay("start", "Rename the helper", "--session", session));
    execute({ ...this.belay("plan", "--next", "--session", session), stdin: PLAN });
  }
}
