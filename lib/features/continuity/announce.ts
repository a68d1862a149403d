import { shellWord } from "../../base/text.ts";
import type { HookContext } from "../../runtime/hook.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
import { offersTo } from "./offers.ts";
import { openWork } from "./wording.ts";

/** Opening every recent session would double the cost of starting one. */
const LATEST = 5;

/** One line on the latest work that another session left open here. Nothing is bound until someone asks. */
export function announceOffers(context: HookContext): Verdict | undefined {
  const { session } = context;
  const [offer, ...others] = offersTo(session, session.record.launchFolder, LATEST).filter(({ isHere }) => isHere);
  if (!offer) return;
  const command = `${context.belay} resume${others.length > 0 ? ` ${shellWord(offer.from.id)}` : ""}`;
  return inform(openWork(offer, others.length, command), { once: `offer:${offer.from.id}` });
}
