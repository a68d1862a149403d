/** Commands as agents type them, with model-labelled verdicts. They are only text: none is ever run. */
import { assert, assertEquals } from "@std/assert";
import { shellCall } from "../../../lib/features/guards/actions.ts";
import { examine } from "../../../lib/features/guards/commands.ts";
import { type Playground, stage } from "../../../lib/features/guards/playground.ts";
import { FIXTURES, git, writeFiles } from "../../support/scratch.ts";
import { inPlayground } from "./support.ts";

const SETTINGS = ["dirty", "clean", "worktree", "planning"] as const;
type Setting = typeof SETTINGS[number];

const CASES: { setting: Setting; expect: string; command: string }[] = Deno
  .readTextFileSync(`${FIXTURES}/spellings.jsonl`).trim().split("\n").map((line) => JSON.parse(line));

function furnish({ home, project }: Playground, setting: Setting): void {
  const ignored = "dist/\nnode_modules/\n__pycache__/\n";
  writeFiles(project, { "README.md": "a", "src/a.ts": "a", "docs/a.md": "a", "belay.toml": "", ".gitignore": ignored });
  git(project, "add", "--all");
  git(project, "commit", "--quiet", "--message=Furnish");
  writeFiles(project, { "dist/a.js": "", "node_modules/a/index.js": "" });
  if (setting !== "clean") writeFiles(project, { "README.md": "b", "src/a.ts": "b", "new.txt": "new" });
  writeFiles(home, { ".codex/memories/MEMORY.md": "a", ".local/share/belay/bin/belay": "" });
}

for (const setting of SETTINGS) {
  Deno.test(`commands get their verdict (${setting})`, () =>
    inPlayground(async (playground) => {
      furnish(playground, setting);
      const given = setting === "worktree" || setting === "planning" ? setting : undefined;
      const { cwd, env, session } = await stage(playground, { given, harness: "codex" });
      const cases = CASES.filter((each) => each.setting === setting);
      assert(session && cases.length);
      const wrong: string[] = [];
      for (const { command, expect } of cases) {
        const call = shellCall(command.replaceAll("/home/dev", playground.home), cwd);
        const { findings, failures } = await examine(call, { cwd, env, session });
        const isRefused = findings.some(({ severity }) => severity !== "advisory");
        if (failures.length || isRefused !== (expect === "deny")) wrong.push(command);
      }
      assertEquals(wrong, []);
    }));
}

Deno.test("what is read out of an inline script is held, and never blocked", () =>
  inPlayground(async (playground) => {
    const context = await stage(playground, { given: "planning" });
    const severities = async (command: string) =>
      (await examine(shellCall(command, context.cwd), context)).findings.map(({ severity }) => severity);
    assertEquals(await severities(`python3 -c "open('a.py', 'w')"`), ["halt-and-report"]);
    assertEquals(await severities(`python3 -c "os.system('rm notes.md')"`), ["halt-and-report"]);
    assertEquals(await severities(`python3 -c "os.system('rm notes.md')"; belay bg run -- rm notes.md`), ["block"]);
  }));
