import type { Rule } from "../../rule.ts";
import { commitLoss } from "./commit_loss.ts";
import { defaultBranch } from "./default_branch.ts";
import { foreignRepository } from "./foreign_repository.ts";
import { gitDiscard } from "./git_discard.ts";
import { historyPurge } from "./history_purge.ts";
import { remoteHistory } from "./remote_history.ts";
import { stashDrop } from "./stash_drop.ts";

/** What git and gh can lose, or change for others. */
export const gitPack: Rule[] = [
  gitDiscard,
  defaultBranch,
  commitLoss,
  stashDrop,
  remoteHistory,
  historyPurge,
  foreignRepository,
];
