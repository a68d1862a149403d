import { join } from "@std/path/posix";
import { BelayError } from "../../lib/base/errors.ts";

export const REPOSITORY = join(import.meta.dirname ?? ".", "../..");

/** Runs a build tool, and throws what it said if it fails. */
export async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const { success, stderr } = await new Deno.Command(program, { args, env: { ...env, NO_COLOR: "1" } }).output();
  if (!success) throw new BelayError(new TextDecoder().decode(stderr).split("Stack backtrace")[0]?.trim());
}
