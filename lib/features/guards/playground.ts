/** The scratch home and repository in which fixtures are judged. Nothing that a fixture says is ever run. */
import { dirname } from "@std/path/posix";
import { isThere } from "../../base/disk.ts";
import type { Env } from "../../base/env.ts";
import { runGit } from "../../base/git.ts";
import { ROOT, type ToolCall } from "../../harness/event.ts";
import { PLAIN_HARNESS } from "../../harness/places.ts";
import { splitMcpName } from "../../harness/payload.ts";
import { EXAMPLE_PLACES } from "../../harness/places.ts";
import { newSessionRecord } from "../../session/record.ts";
import { loadSettings } from "../../settings/load.ts";
import { Session } from "../../session/session.ts";
import { anchored } from "../../shell/spelled_paths.ts";
import { shellCall } from "./actions.ts";
import type { Fixtures, Sample } from "./rule.ts";
import { type GuardContext, guardContextOf } from "./context.ts";

export interface Playground {
  home: string;
  project: string;
  worktree: string;
  env: Env;
}

const GIT_CONFIG = [
  "user.name=Belay",
  "user.email=belay@example.com",
  "init.defaultBranch=main",
  "commit.gpgSign=false",
];

/** Fills an empty folder with a home, the repository that `Fixtures` describes, and a managed worktree of it. */
export async function makePlayground(home: string, outer: Env): Promise<Playground> {
  const env = new Map([["HOME", home], ["PATH", outer.get("PATH") ?? ""]]);
  const project = `${home}/project`;
  const worktree = EXAMPLE_PLACES.worktree.replace("~", () => home);
  const git = (...args: string[]) => runGit(args, { cwd: project, env, config: GIT_CONFIG });
  const write = (name: string, text: string) => Deno.writeTextFileSync(`${project}/${name}`, text);
  for (const folder of [project, dirname(worktree)]) Deno.mkdirSync(folder, { recursive: true });
  write("notes.md", "first\n");
  write(".gitignore", "ignored/\n");
  await git("init", "--template=");
  await git("add", "--all");
  await git("commit", "--message=Start");
  await git("remote", "add", "origin", "https://github.com/example/project.git");
  await git("worktree", "add", "--detach", worktree);
  write("notes.md", "second\n");
  write("untracked.md", "new\n");
  return { home, project, worktree, env };
}

/** The repository that `given: "history"` describes, made at first need. */
async function withHistory({ home, env }: Playground): Promise<string> {
  const cwd = `${home}/history`;
  if (isThere(cwd)) return cwd;
  const git = (...args: string[]) => runGit(args, { cwd, env, config: GIT_CONFIG });
  const commit = async (text: string, ...options: string[]) => {
    Deno.writeTextFileSync(`${cwd}/notes.md`, text);
    await git("add", "--all");
    await git("commit", `--message=${text}`, ...options);
  };
  Deno.mkdirSync(cwd);
  Deno.writeTextFileSync(`${home}/diary.md`, "Dear diary\n");
  await git("init", "--template=");
  await commit("Start");
  await git("checkout", "--detach");
  await commit("Shared", "--author=Colleague <colleague@example.com>");
  await git("update-ref", "refs/remotes/origin/shared", "HEAD");
  await git("checkout", "-b", "spike", "main");
  await commit("Spike");
  await git("checkout", "main");
  Deno.writeTextFileSync(`${cwd}/notes.md`, "Stashed");
  await git("stash");
  return cwd;
}

export type StagedContext = GuardContext & { session: Session };

/** A new session in the playground, in the state that the fixtures ask for. */
export async function stage(playground: Playground, { given, harness }: Fixtures): Promise<StagedContext> {
  const { env } = playground;
  let cwd = given === "worktree" ? playground.worktree : playground.project;
  if (given === "history") cwd = await withHistory(playground);
  const facts = { id: crypto.randomUUID(), harness: harness ?? PLAIN_HARNESS, launchFolder: cwd };
  const session = new Session(newSessionRecord(facts), env);
  if (given === "planning") {
    const cycle = { id: "sample", task: "Sample", root: cwd, startedAt: 0, moves: 0, base: "", overridden: [] };
    await session.updateWork((work) => void (work.cycle = { ...cycle, kind: "fix", phase: "plan" }));
  }
  const settings = loadSettings(cwd, env);
  const context = guardContextOf({ cwd, env, session, settings, actor: ROOT, belay: () => "belay" });
  return { ...context, session };
}

export function callOf(sample: Sample, { cwd, home = "~" }: Pick<GuardContext, "cwd" | "home">): ToolCall {
  if (typeof sample === "string") return shellCall(sample, cwd);
  const common = { input: {}, cwd };
  if ("kind" in sample) return { ...common, ...sample, name: "schedule" };
  if ("patch" in sample) return { ...common, kind: "patch", patch: sample.patch, name: "patch" };
  if ("tool" in sample) {
    return { kind: "other", name: sample.tool, input: sample.input ?? {}, mcp: splitMcpName(sample.tool), cwd };
  }
  const path = anchored(cwd, sample.path.replace(/^~(?=\/)/, () => home));
  return { ...common, kind: "edit", path, text: sample.text ?? "", name: "write" };
}
