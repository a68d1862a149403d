/** The guards' marks on a turn. Only hooks set them, and the user's next prompt clears them. */
import { digest } from "../../base/digest.ts";
import type { Finding } from "../../runtime/finding.ts";

/** The user asked to have something remembered. */
export const MEMORY_MARK = "memory";

/** A hook has put this finding to the user, so the CLI or the MCP guard need not hold the same call again. */
export function clearanceMark({ rule, evidence }: Finding): string {
  return `cleared:${digest(JSON.stringify([rule, evidence]))}`;
}
