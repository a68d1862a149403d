import type { Rule } from "../../rule.ts";
import { defaultBranch } from "./default_branch.ts";
import { foreignRepository } from "./foreign_repository.ts";
import { gitDiscard } from "./git_discard.ts";

/** What git and gh can lose, or change for others. */
export const gitPack: Rule[] = [
  gitDiscard,
  defaultBranch,
  foreignRepository,
];
