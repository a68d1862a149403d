import { runCheck } from "../../../lib/evidence/run_command.ts";
import { isNamed } from "../../../lib/evidence/results/tests.ts";
import { inScratch, writeFiles } from "../../support/scratch.ts";

/** Runs `body` with a function that runs a command as a check of a project made of `files`. */
export function inProject(files: Record<string, string>, body: (run: Run, root: string) => unknown) {
  return inScratch((root) => {
    writeFiles(root, files);
    return body(runnerIn(root), root);
  });
}

type Run = ReturnType<typeof runnerIn>;

function runnerIn(root: string) {
  return async (command: string, check = {}, variables = {}) => {
    let printed = "";
    const options = { root, env: Deno.env, variables, timeoutMs: 600_000, onOutput: (text: string) => printed += text };
    const result = await runCheck({ name: "test", command, ...check }, options);
    const { passed = [], skipped = [], failed = [] } = result.tests ?? {};
    const shown = (ids: string[]) => ids.map((id) => isNamed(id) ? id : "?").sort();
    const failures = failed.map(({ id, unloaded }) => unloaded ? `${id} (unloaded)` : id).sort();
    return { ...result, printed, outline: { passed: shown(passed), skipped: shown(skipped), failed: failures } };
  };
}

export const NOTHING = { passed: [], skipped: [], failed: [] };
