import { readText } from "../base/files.ts";
import { pathOfRecord } from "../tree/names.ts";
import type { Shadow } from "../tree/shadow.ts";
import type { TreeFacts } from "./extras.ts";

/** Which of `paths` the ignore rules of a checkpoint's time leave out: its `.gitignore` files, over its excludes. */
export async function ignoredThen(
  shadow: Shadow,
  tree: string,
  { excludes }: TreeFacts,
  paths: readonly string[],
): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const cwd = `${shadow.gitDir}/rules`;
  const call = { cwd, variables: { GIT_INDEX_FILE: `${shadow.gitDir}/rules-index` } };
  Deno.mkdirSync(cwd);
  await shadow.run(["read-tree", tree], call);
  const entries = await shadow.records(["ls-files", "-z", "--stage", "--", ":(glob)**/.gitignore"], call);
  // Git reads no `.gitignore` that is a link, and writing to one below would follow it.
  const files = entries.filter((entry) => entry.startsWith("100")).map(pathOfRecord);
  await shadow.run(["checkout-index", "-z", "--stdin"], { ...call, input: files });
  for (const [folder, patterns] of Object.entries(excludes)) {
    const file = `${cwd}/${folder}.gitignore`;
    Deno.mkdirSync(`${cwd}/${folder}`, { recursive: true });
    Deno.writeTextFileSync(file, [...patterns, readText(file) ?? ""].join("\n"));
  }
  // Without `./`, git would take a name that starts with a colon for a pattern.
  const input = paths.map((path) => `./${path}`);
  const ignored = await shadow.records(["check-ignore", "--no-index", "-z", "--stdin"], {
    ...call,
    input,
    answers: [1],
  });
  return new Set(ignored.map((path) => path.slice(2)));
}
