/** A reset is often kept under a name in `package.json`, and run as `npm run db:reset`. */
import type { Env } from "../../../../base/env.ts";
import { readText, statOf } from "../../../../base/files.ts";
import { dig, textAt } from "../../../../harness/payload.ts";
import { effectsOf } from "../../../../shell/call.ts";
import type { Run } from "../../../../shell/effects.ts";
import { Options } from "../../../../shell/options.ts";
import { shellCall } from "../../actions.ts";
import { pathFrom } from "../../git/call.ts";
import type { Action } from "../../rule.ts";
import { isTestName } from "../../test_names.ts";
import { isKnown, shellLine } from "../../words.ts";

export const SCRIPT_RUNNERS = "npm pnpm yarn bun";

/** What the script that this run names would do. A script for tests is taken to bring its own database. */
export async function scriptActionOf(run: Run, env: Env): Promise<Action | undefined> {
  if (!SCRIPT_RUNNERS.split(" ").includes(run.program)) return undefined;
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
