import { type Args, parseArgs } from "@std/cli/parse-args";
import { BelayError, UsageError } from "../../lib/base/errors.ts";

interface Syntax {
  usage: string;
  switches?: string[];
  options?: string[];
}

/** The frame of a task's entry point: flags, `--help`, errors without a stack, and the exit code. */
export async function runScript({ usage, switches = [], options = [] }: Syntax, main: (args: Args) => Promise<number>) {
  try {
    const args = parseArgs(Deno.args, {
      boolean: ["help", ...switches],
      string: options,
      unknown(word) {
        if (word.startsWith("-")) throw new UsageError(`Unknown flag ${word}.\n${usage}`);
        return true;
      },
    });
    if (args.help) console.log(usage);
    Deno.exit(args.help ? 0 : await main(args));
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    console.error(error.message);
    Deno.exit(error instanceof UsageError ? 2 : 1);
  }
}
