import type { Limits } from "../checkpoint/vault.ts";
import type { Settings } from "./load.ts";

const MB = 2 ** 20;
const DAY_MS = 86_400_000;

export function checkpointLimits({ checkpoints, pruneProblems }: Settings): Limits {
  return {
    maxAgeMs: checkpoints.max_age_days * DAY_MS,
    maxStoreBytes: checkpoints.max_store_mb * MB,
    maxFileBytes: checkpoints.max_file_mb * MB,
    problem: pruneProblems[0],
  };
}
