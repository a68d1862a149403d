import * as z from "zod/mini";
import { baselineSchema } from "./baseline.ts";

/** The working tree as a cycle or goal found it, which its change is compared with. */
export const startingPointSchema = () =>
  z.object({
    baseline: baselineSchema(),
    root: z.string(),
    /** The commit that was checked out. In another worktree, the comparison starts from it. */
    commit: z.optional(z.string()),
    /** The source's hash. */
    source: z.string(),
    /** It was taken after the work began, as nothing showed the tree of that time. */
    isLate: z.optional(z.boolean()),
    /** Scripts of the checks that already differed from their pins. No comparison with this baseline shows that. */
    changedScripts: z._default(z.array(z.string()), []),
  });

export type StartingPoint = z.infer<ReturnType<typeof startingPointSchema>>;
