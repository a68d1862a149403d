import { takeBaseline } from "../../lib/evidence/baseline/take.ts";
import { runMixture } from "../../lib/evidence/mixture/run.ts";
import { writeFiles } from "../support/scratch.ts";

/** Applies `fix`, and gives a function that runs `command` with the fix taken back. */
export async function fixed(tree, fix = { value: "new" }) {
  const baseline = await takeBaseline(tree);
  writeFiles(tree.root, fix);
  return (command, options = {}) => {
    const checks = [{ name: "test", command }];
    return runMixture(tree, baseline, { fromBaseline: Object.keys(fix), checks, deadline: Infinity, ...options });
  };
}
