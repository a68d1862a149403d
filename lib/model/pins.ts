import * as z from "zod/mini";
import { shellWord } from "../base/text.ts";

export const checkSchema = () =>
  z.object({
    name: z.string(),
    command: z.string(),
    /** The folder that it runs in, from the top of the tree. */
    cwd: z.optional(z.string()),
    /** Patterns for the files that it covers, from the top of the tree. */
    paths: z.optional(z.array(z.string())),
    /** The JUnit XML that it writes, from its own folder. */
    report: z.optional(z.string()),
    /** What it was detected as, such as `node`. Missing if it was declared. */
    ecosystem: z.optional(z.string()),
    /** The package scripts, tasks and recipes that the command runs, by where they are defined. */
    scripts: z._default(z.record(z.string(), z.string()), {}),
  });

/** What "the checks" meant when a session began. */
export const pinsSchema = () => z.object({ checks: z.array(checkSchema()), audit: z.boolean() });

export type Check = z.infer<ReturnType<typeof checkSchema>>;
export type Pins = z.infer<ReturnType<typeof pinsSchema>>;

/** A check as `belay.toml` declares it, or as it was detected. */
export type DeclaredCheck = Pick<Check, "command" | "cwd" | "paths" | "report" | "ecosystem">;

/** The check as one would type it at the top of the tree. This tells apart checks with one command in two folders. */
export function commandLine({ command, cwd }: DeclaredCheck): string {
  return cwd ? `cd ${shellWord(cwd)} && ${command}` : command;
}

/** The pattern for all that is in a folder, which is given from the top of the tree. */
export function folderPattern(folder = ""): string {
  return folder ? `/${folder.replace(/[*?[\]\\]/g, "\\$&")}/` : "/*";
}
