import { shellWord } from "../../base/text.ts";
import { hasOpenWork } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { offersTo } from "./offers.ts";
import { openWork } from "./wording.ts";

/** Opening every recent session would double the cost of starting one. */
const LATEST = 5;

/** One line on the latest work that another session left open here. Nothing is bound until someone asks. */
export const announceOpenWork: Handler<"session-start"> = {
  id: "announce-open-work",
  run({ source }, { session, belay }) {
    const work = session.readableWork();
    if (source === "compact" || !work || hasOpenWork(work)) return;
    const offers = offersTo(session, session.record.launchFolder, LATEST);
    const [offer, ...others] = offers.filter(({ isHere }) => isHere);
    if (!offer) return;
    const command = others.length > 0 ? `${belay} resume ${shellWord(offer.from.id)}` : `${belay} resume`;
    return inform(openWork(offer, others.length, command), { once: `offer:${offer.from.id}` });
  },
};
