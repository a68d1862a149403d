import { join } from "@std/path/posix";
import { homeFolder } from "../../lib/base/env.ts";
import { statOf } from "../../lib/base/files.ts";
import { HARNESSES } from "../../lib/harness/harness.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { borrowedDocument } from "../../lib/session/borrowed.ts";
import { type Diagnosis, type DoctorContext, pass, warn } from "./row.ts";
import { RECENT_MS } from "./seen.ts";

/** The other programs here that load this harness's hooks. */
export function examineBorrowers(harness: HarnessName, { env }: DoctorContext): Diagnosis[] {
  const { borrowers = [], title: owner } = HARNESSES[harness];
  return borrowers.flatMap(({ title, folder, howToStop }) => {
    const calledAt = borrowedDocument(env).read()?.callers[title]?.at;
    if (calledAt && Date.now() - calledAt < RECENT_MS) {
      const remedy = `Use ${owner} for work that Belay should guard. To keep ${title} from the hooks, ${howToStop}.`;
      return [warn(`${title} has run these hooks in the last 7 days, and Belay does not guard its agent`, remedy)];
    }
    const isPresent = statOf(join(homeFolder(env), folder));
    return isPresent ? [pass(`${title} has not run these hooks lately; Belay does not guard its agent`)] : [];
  });
}
