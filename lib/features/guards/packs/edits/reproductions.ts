/** The best way to plan a fix is to reproduce the fault, so tests and throwaway files need not wait for the plan. */
import { relative } from "@std/path/posix";
import { askGit, GitError } from "../../../../base/git.ts";
import { roleOf } from "../../../../evidence/findings/roles.ts";
import type { GuardContext } from "../../context.ts";
import { GIT_LIMITS } from "../../git/ask.ts";

const THROWAWAY = new RegExp(
  "^\\.?(?:te?mp|scratch|repro|playground)(?:/|$)|" +
    "(?:^|[/_.-])(?:repro(?:duce|duction)?|scratch)(?:[\\d_.-][^/]*)?$|" +
    "^(?:[^/]*[_.-])?(?:te?mp|debug|try|trial|probe|poc|bug|issue|experiment|test|check|verify)[\\d_.-][^/]*$",
);

/** Those of the absolute `paths` under `root` that may be written while planning, or deleted if they are among `deleted`. */
export async function reproductionsAmong(
  root: string,
  paths: string[],
  deleted: string[],
  { settings, env }: GuardContext,
): Promise<string[]> {
  const isTest = (path: string) => path !== root && roleOf(relative(root, path), settings) === "test";
  const writtenTests = paths.filter((path) => isTest(path) && !deleted.includes(path));
  const unlessTracked = paths.filter((path) => !writtenTests.includes(path))
    .filter((path) => isTest(path) || THROWAWAY.test(relative(root, path)));
  if (!unlessTracked.length) return writtenTests;
  try {
    const pathspecs = unlessTracked.map((path) => relative(root, path));
    const tracked = await askGit(root, ["ls-files", "-z", "--", ...pathspecs], env, GIT_LIMITS);
    return tracked ? writtenTests : [...writtenTests, ...unlessTracked];
  } catch (error) {
    // Where git cannot say, the name decides, but nothing is deleted on its word.
    if (error instanceof GitError) return [...writtenTests, ...unlessTracked.filter((path) => !deleted.includes(path))];
    throw error;
  }
}
