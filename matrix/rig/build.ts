import { BelayError } from "../../lib/base/errors.ts";
import { REPOSITORY } from "./folders.ts";

/** Runs one of the project's own tasks, with its output shown only if it fails. */
export async function runTask(words: string[], cwd = REPOSITORY): Promise<void> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args: ["task", ...words], cwd })
    .output();
  if (success) return;
  const decoder = new TextDecoder();
  throw new BelayError(`\`deno task ${words.join(" ")}\` failed:\n${decoder.decode(stdout)}${decoder.decode(stderr)}`);
}

/** Builds the executables under test, unless `BELAY_DIST` names some. */
export async function buildBelay(): Promise<void> {
  if (Deno.env.get("BELAY_DIST")) return;
  console.error("Building Belay into dist/");
  await runTask(["build"]);
}
