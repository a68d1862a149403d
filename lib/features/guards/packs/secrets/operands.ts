import type { Run } from "../../../../shell/effects.ts";
import type { Argument } from "../../../../shell/options.ts";
import { pathFrom } from "../../git/call.ts";

/** Whether an argument names a place on another machine, as `host:path` and `s3://bucket` do. */
export function isRemote(word: Argument): boolean {
  return /^[^/]+:/.test(word ?? "");
}

/** The paths on this machine that a run's words stand for. */
export function localPaths({ cwd }: Run, words: Argument[]): string[] {
  return words.filter((word) => word && !isRemote(word)).flatMap((word) => pathFrom(cwd, word) ?? []);
}
