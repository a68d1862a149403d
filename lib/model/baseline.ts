import * as z from "zod/mini";

/** These reach git as arguments, so one from a planted file must not be able to pass for an option. */
export const gitIdSchema = () => z.string().check(z.regex(/^[\da-f]{40,64}$/));

/** Names the tree as some work began. `lib/evidence/baseline/` takes and reads it. */
export const baselineSchema = () =>
  z.object({
    /** The commit that was checked out. */
    commit: z.optional(gitIdSchema()),
    /** Where the differences from that commit are kept. Without it, the baseline is the commit, and never moves. */
    snapshot: z.optional(z.string().check(z.regex(/^[\w-]+\/[\da-f]+$/))),
    /** When it was taken, if from a working tree. It tells which of the files that git ignores are new. */
    takenAt: z.optional(z.number()),
  });

export type Baseline = z.infer<ReturnType<typeof baselineSchema>>;
