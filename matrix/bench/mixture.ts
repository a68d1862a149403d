/** What a run on a mixed tree costs beside its checks. It calls the source, as no command does only this. */
import { takeBaseline } from "../../lib/evidence/baseline/take.ts";
import { runMixture } from "../../lib/evidence/mixture/run.ts";
import { sourceOf } from "../../lib/evidence/tree.ts";
import { projectStore } from "../../lib/state/store.ts";
import type { Site } from "./site.ts";

export async function benchMixture(site: Pick<Site, "project" | "env" | "touch">): Promise<string[][]> {
  const store = projectStore(site.project);
  const tree = { root: site.project, store, cache: store, env: new Map(Object.entries(site.env)) };
  await sourceOf(tree);
  const started = performance.now();
  const baseline = await takeBaseline(tree);
  const taken = performance.now();
  site.touch(1, 1);
  const checks = [{ name: "test", command: "true" }];
  const run = await runMixture(tree, baseline, { fromBaseline: ["src/m1/f1.ts"], checks, deadline: Infinity });
  if (!run.trusted) throw new Error(run.why);
  return [
    ["Taking a baseline", `${(taken - started).toFixed(0)} ms`],
    ["Preparing and removing a mixture", `${(performance.now() - taken).toFixed(0)} ms`],
  ];
}
