/** The answer to a program that only borrows a harness's hooks. */
import type { Env } from "../base/env.ts";
import type { Harness } from "../harness/harness.ts";
import type { Borrower } from "../harness/parts/borrower.ts";
import { borrowedDocument } from "../session/borrowed.ts";

const DAY_MS = 86_400_000;

/** Lets it go on, and tells the user once that Belay does nothing there. */
export async function answerBorrower(
  borrower: Borrower,
  payload: unknown,
  harness: Harness,
  env: Env,
): Promise<object | undefined> {
  // A notice that cannot be noted would come with every call.
  const isTime = await noteCall(borrower.title, borrower.canTell(payload), env).catch(() => false);
  const notice = `Belay does not guard ${borrower.title}'s agent: nothing is refused, checkpointed or verified here. ` +
    `${borrower.title} only loads the hooks that were installed for ${harness.title}.`;
  return borrower.encode(payload, isTime ? notice : undefined);
}

/** Says whether this call is the one to tell the user. Most calls write nothing. */
async function noteCall(title: string, canTell: boolean, env: Env): Promise<boolean> {
  const document = borrowedDocument(env);
  const known = document.read()?.callers[title];
  if (known && Date.now() - known.at < DAY_MS && (known.told || !canTell)) return false;
  return await document.update(({ callers }) => {
    const wasTold = callers[title]?.told ?? false;
    callers[title] = { at: Date.now(), told: wasTold || canTell };
    return canTell && !wasTold;
  });
}
