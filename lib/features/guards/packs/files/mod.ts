import type { Rule } from "../../rule.ts";
import { fileLoss } from "./file_loss.ts";
import { vitalDelete } from "./vital_delete.ts";
import { worktreeDelete } from "./worktree_delete.ts";

/** Deleting what nothing can bring back. */
export const filesPack: Rule[] = [
  worktreeDelete,
  vitalDelete,
  fileLoss,
];
