import { clip, printable } from "../base/text.ts";
import { type Actor, actorKey, ROOT } from "../harness/event.ts";
import type { Answer, Reading } from "../harness/harness.ts";
import type { Queued, SessionRecord } from "../model/session_record.ts";
import { pushBounded } from "../state/schema.ts";
import type { Ruling } from "./dispatch.ts";

export interface Letter {
  /** `briefing` is the subagent that is starting. */
  to: Actor | "user" | "briefing";
  text: string;
  once?: string;
  /** The allowance of session-start context that it draws on. */
  ration?: keyof typeof RATIONS;
}

const RATIONS = { start: 1500, recall: 1400 };
const MODEL_PREFIX = "[Belay]";

export function lettersOf(rulings: Ruling[]): Letter[] {
  return rulings.flatMap(({ verdict, event, handler }): Letter[] => {
    if (verdict.kind !== "message") return [];
    const { text, once } = verdict;
    if (verdict.to === "user") return [{ to: "user", text, once }];
    if (verdict.to === "root") return [{ to: ROOT, text, once }];
    if (event.hook === "subagent-start") return [{ to: "briefing", text, once }];
    const ration = event.hook !== "session-start" ? undefined : handler.feature === "recall" ? "recall" : "start";
    return [{ to: event.actor, text, once, ration }];
  });
}

/** The words that this answer carries. Those that it cannot carry join the record's queue. */
export function deliver(
  letters: Letter[],
  actor: Actor,
  { reachesModel, reachesUser }: Reading,
  record: SessionRecord,
): Pick<Answer, "context" | "briefing" | "notice"> {
  const all = [...record.queued, ...admitted(letters, record)];
  const reachable = ["briefing", reachesModel && actorKey(actor), reachesUser && "user"];
  record.queued = all.filter(({ to }) => !reachable.includes(to)).slice(-20);
  const carried = (to: string) => {
    const texts = new Set(all.filter((letter) => letter.to === to).map(({ text }) => text));
    return reachable.includes(to) && texts.size ? [...texts].join("\n") : undefined;
  };
  return { context: carried(actorKey(actor)), briefing: carried("briefing"), notice: carried("user") };
}

/** The letters that are no repeats and fit their ration, signed. */
function admitted(letters: Letter[], record: SessionRecord): Queued[] {
  const left = { ...RATIONS };
  return letters.flatMap(({ to, text, once, ration }) => {
    const address = typeof to === "string" ? to : actorKey(to);
    const key = once && clip(`${address}:${once}`, 160);
    if (key && record.said.includes(key)) return [];
    const signed = sign(printable(text), address);
    if (ration && left[ration] < 80) return [];
    const fitted = ration ? clip(signed, left[ration] - 1) : signed;
    if (ration) left[ration] -= fitted.length + 1;
    if (key) pushBounded(record.said, key, 200);
    return [{ to: address, text: fitted }];
  });
}

/** The signature lets the user tell our words from the harness's, and recall tell them from the user's. */
function sign(text: string, address: string): string {
  if (address === "user") return text.startsWith("Belay") ? text : `Belay: ${text}`;
  return text.startsWith(MODEL_PREFIX) ? text : `${MODEL_PREFIX} ${text}`;
}
