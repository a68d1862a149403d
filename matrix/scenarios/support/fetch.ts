import { BelayError } from "../../../lib/base/errors.ts";
import { findOnPath } from "../../../lib/base/executable.ts";

/** Runs a package manager in a scenario's `prepare`. */
export async function fetchWith(program: string, args: string[]): Promise<void> {
  if (!findOnPath(program, Deno.env)) throw new BelayError(`A scenario needs \`${program}\`, and it is not on PATH.`);
  const { success } = await new Deno.Command(program, { args, stdout: "null" }).spawn().status;
  if (!success) throw new BelayError(`\`${program} ${args.join(" ")}\` failed.`);
}
