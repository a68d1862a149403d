import { join } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";

export const REPOSITORY = join(import.meta.dirname ?? ".", "../..");

/** The source of the one executable. */
export const ENTRY = join(REPOSITORY, "install/main.ts");

/** Runs a build tool and gives its output, or throws what it said if it fails. */
export async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, env: { ...env, NO_COLOR: "1" } })
    .output();
  if (!success) throw new BelayError(new TextDecoder().decode(stderr).split("Stack backtrace")[0]?.trim());
  return new TextDecoder().decode(stdout);
}

/** Packs some entries of `folder` with tar and gzip. The format and the variable keep macOS's own attributes out. */
export async function writeArchive(path: string, folder: string, entries: string[]): Promise<void> {
  await run("tar", ["--format=ustar", "-czf", path, "-C", folder, ...entries], { COPYFILE_DISABLE: "1" });
}
