import { type Args, parseArgs } from "@std/cli/parse-args";
import { BelayError, UsageError } from "../../lib/base/errors.ts";

interface Syntax {
  usage: string;
  switches?: string[];
  options?: string[];
  /** It takes words that are no flags. */
  takesWords?: boolean;
}

/** The frame of a task's entry point: flags, `--help`, errors without a stack, and the exit code. */
export async function runScript(syntax: Syntax, main: (args: Args) => Promise<number>): Promise<never> {
  const { usage, switches = [], options = [] } = syntax;
  try {
    const args = parseArgs(Deno.args, {
      boolean: ["help", ...switches],
      string: options,
      unknown(word) {
        if (word.startsWith("-") || !syntax.takesWords) throw new UsageError(`Unknown argument ${word}.\n${usage}`);
        return true;
      },
    });
    const empty = options.find((name) => args[name] === "");
    if (empty) throw new UsageError(`--${empty} needs a value.\n${usage}`);
    if (args.help) console.log(usage);
    Deno.exit(args.help ? 0 : await main(args));
  } catch (error) {
    if (!(error instanceof BelayError)) throw error;
    console.error(error.message);
    Deno.exit(error instanceof UsageError ? 2 : 1);
  }
}
