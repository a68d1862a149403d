import * as z from "zod/mini";

export const checkSchema = () =>
  z.object({
    name: z.string(),
    command: z.string(),
    /** The package scripts, tasks and recipes that the command runs, by where they are defined. */
    scripts: z._default(z.record(z.string(), z.string()), {}),
  });

/** What "the checks" meant when a session began. */
export const pinsSchema = () => z.object({ checks: z.array(checkSchema()), audit: z.boolean() });

export type Check = z.infer<ReturnType<typeof checkSchema>>;
export type Pins = z.infer<ReturnType<typeof pinsSchema>>;
