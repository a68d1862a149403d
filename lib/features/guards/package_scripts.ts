/** A command that destroys is often kept under a name in `package.json`, and run as `npm run db:reset`. */
import type { Env } from "../../base/env.ts";
import { readText, statOf } from "../../base/files.ts";
import { dig, textAt } from "../../harness/payload.ts";
import { effectsOf } from "../../shell/call.ts";
import type { Run } from "../../shell/effects.ts";
import { Options } from "../../shell/options.ts";
import { shellCall } from "./actions.ts";
import { scriptRunsOf } from "./concerns.ts";
import { pathFrom } from "./git/call.ts";
import type { Action } from "./rule.ts";
import { aimsAtTests, isTestName } from "./test_names.ts";
import { isKnown, shellLine } from "./words.ts";

/** How many scripts deep a command is looked for. */
const MAX_DEPTH = 3;

/** Several rules ask about the same action. */
const known = new WeakMap<Action, Promise<Action[]>>();

/** What the scripts that an action starts would do, and those that they start in turn. */
export function packageScriptsOf(action: Action, env: Env): Promise<Action[]> {
  const scripts = known.get(action) ?? scriptsBelow(action, env, MAX_DEPTH);
  known.set(action, scripts);
  return scripts;
}

async function scriptsBelow(action: Action, env: Env, depth: number): Promise<Action[]> {
  if (depth === 0) return [];
  const scripts = [];
  for (const run of scriptRunsOf(action)) {
    const script = aimsAtTests(run, action) ? undefined : await scriptActionOf(run, env);
    if (script) scripts.push(script, ...await scriptsBelow(script, env, depth - 1));
  }
  return scripts;
}

/** What the script that this run names would do. A script for tests is taken to bring its own database. */
async function scriptActionOf(run: Run, env: Env): Promise<Action | undefined> {
  const options = new Options(run.args, { valued: "C prefix cwd dir" });
  const [name] = options.operands.filter((word) => word !== "run" && word !== "run-script");
  const folder = pathFrom(run.cwd, options.value("C prefix cwd dir") ?? ".");
  if (!name || !folder || isTestName(name.replaceAll(":", "-"))) return undefined;
  const script = scriptIn(`${folder}/package.json`, name);
  if (!script) return undefined;

  const added = run.args.slice(run.args.indexOf(name) + 1).filter(isKnown).filter((word) => word !== "--");
  const call = shellCall(`${script} ${shellLine(added)}`, folder);
  const effects = await effectsOf(call, env);
  const runs = effects.runs.map((inner) => ({ ...inner, env: { ...run.env, ...inner.env } }));
  return { ...effects, runs, call };
}

function scriptIn(manifest: string, name: string): string | undefined {
  try {
    if (!statOf(manifest)?.isFile) return undefined;
    return textAt(dig(JSON.parse(readText(manifest) ?? "{}"), "scripts"), name);
  } catch {
    // The package manager cannot read it either, and runs nothing.
    return undefined;
  }
}
