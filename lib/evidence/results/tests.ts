/** The result of each test in one run of a check. */
import * as z from "zod/mini";

const failedTestSchema = () =>
  z.object({
    id: z.string(),
    file: z.optional(z.string()),
    message: z.string(),
    /** This is a file or package that could not be loaded or compiled, so its tests did not run. */
    unloaded: z.optional(z.boolean()),
  });

/**
 * Ids are the same in any copy of the tree, and a repeated name ends in ` #2`, ` #3` and so on.
 * A test that its runner counts without naming it is there too, so the lengths of the lists are the counts.
 */
export const testResultsSchema = () =>
  z.object({
    runner: z.string(),
    passed: z.array(z.string()),
    skipped: z.array(z.string()),
    failed: z.array(failedTestSchema()),
  });

export type FailedTest = z.infer<ReturnType<typeof failedTestSchema>>;
export type TestResults = z.infer<ReturnType<typeof testResultsSchema>>;

/** The id of a test that its runner only counted. */
export const UNNAMED = "(unnamed test)";

export function isNamed(id: string): boolean {
  return !id.includes(UNNAMED);
}

export function noTests(runner: string): TestResults {
  return { runner, passed: [], skipped: [], failed: [] };
}

/** How many tests ran, whether they passed or failed. */
export function testsRun({ passed, failed }: TestResults): number {
  return passed.length + failed.filter(({ unloaded }) => !unloaded).length;
}
