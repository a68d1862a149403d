/** What a session remembers of the commits and pushes that git hooks could refuse. */
import * as z from "zod/mini";
import type { SessionState } from "../../session/state.ts";

const hookedAttemptSchema = () =>
  z.object({
    verb: z.enum(["commit", "push"]),
    root: z.string(),
    /** The commit that was checked out before it. */
    head: z.optional(z.string()),
    /** The key of its call, until that has ended. An attempt that went through is then dropped. */
    call: z.optional(z.string()),
    wasRefused: z.boolean(),
  });

export type HookedAttempt = z.infer<ReturnType<typeof hookedAttemptSchema>>;

/** The latest commit and push in each repository that has git hooks for them. */
export const HOOKED_ATTEMPTS: SessionState<HookedAttempt[]> = {
  name: "turn.hooked-attempts",
  lasts: "session",
  schema: () => z.array(hookedAttemptSchema()),
};
