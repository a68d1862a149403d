import { BelayError } from "../base/errors.ts";
import { judgedWorkOf } from "../evidence/work/judged_work.ts";
import { renderPacket, reviewPacket } from "../features/cycle/review_packet.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Print what a reviewer needs: the user's words, the plan, the diff and the open findings",
  access: "reads",
  async run(context) {
    const session = context.sessionToRead() ?? context.session();
    const work = judgedWorkOf(session.work());
    if (!work) throw new BelayError("No cycle or goal is open, so there is nothing to review.");
    const packet = await reviewPacket({ session, caller: "cli" }, work);
    return { text: renderPacket(packet), json: { session: session.id, ...packet } };
  },
};
