import * as z from "zod/mini";

export interface Check {
  name: string;
  command: string;
  /** The package scripts, tasks and recipes that the command runs, by where they are defined. */
  scripts: Record<string, string>;
}

/** What "the checks" meant when a session began. */
export interface Pins {
  checks: Check[];
  audit: boolean;
}

export const checkSchema = (): z.ZodMiniType<Check> =>
  z.object({ name: z.string(), command: z.string(), scripts: z._default(z.record(z.string(), z.string()), {}) });

export const pinsSchema = (): z.ZodMiniType<Pins> => z.object({ checks: z.array(checkSchema()), audit: z.boolean() });
