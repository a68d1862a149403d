import type { TreeFolder } from "./folder.ts";

/** Commands by the name of their check. One that does not apply is left out, or is falsy. */
export type Commands = Record<string, string | false | undefined>;

/** All that Belay knows about one kind of project. It only reads files. */
export interface Ecosystem {
  name: string;
  /** The names of the files that make a folder such a project, and that name what it depends on. */
  manifests: RegExp;
  isProjectWithoutManifest?(folder: TreeFolder): boolean;
  /** The endings of the code that its checks run. Without any, they may run all code. */
  code?: string[];
  checks(folder: TreeFolder): Commands;
  /** The JUnit XML that its `test` check writes. */
  report?: string;
  /** Whether the tests of `outer` also run those of `inner`, a project of the same kind below it. */
  includes?(outer: TreeFolder, inner: TreeFolder): boolean;
  /** It is only a second way to build a project that one of these, which come earlier in the list, has tests for. */
  yieldsTo?: string[];
  /** It usually wraps the other tools, so it counts only in a folder where they give no tests. */
  isTaskRunner?: boolean;
}
