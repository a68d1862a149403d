/** The interview ledger: what was asked, assumed and found to conflict. */
import { BelayError } from "../../base/errors.ts";
import { pushBounded } from "../../base/lists.ts";
import { clip, quoted } from "../../base/text.ts";
import { type LedgerEntry, type Topic, TOPICS } from "../../model/interview.ts";
import { hasOpenWork, type Work } from "../../model/work.ts";
import type { Handler } from "../../runtime/hook.ts";

const TEXT_LIMIT = 2000;

/** The topic that a word such as "Constraints" or "success-criteria" names. */
export function topicNamed(word: string | undefined): Topic | undefined {
  return TOPICS.find((topic) => word?.trim().toLowerCase().startsWith(topic.slice(0, 6)));
}

/** Adds an entry. One that is there already only takes the newer topic and answer. */
export function recordEntry({ ledger }: Work, { kind, text, topic, answer }: Omit<LedgerEntry, "id">): LedgerEntry {
  const short = clip(text.trim(), TEXT_LIMIT);
  let entry = ledger.find((known) =>
    known.kind === kind && known.text === short && (known.topic ?? topic) === (topic ?? known.topic)
  );
  if (!entry) {
    const id = (ledger.at(-1)?.id ?? 0) + 1;
    entry = { id, kind, text: short };
    pushBounded(ledger, entry, 200);
  }
  entry.topic = topic ?? entry.topic;
  // A contradiction that is raised again was not settled after all.
  if (answer?.trim() || kind === "contradiction") entry.answer = answer && clip(answer.trim(), TEXT_LIMIT);
  return entry;
}

/** Records what the harness's question tool asked and was told, while there is a cycle or goal. */
export const recordAnswers: Handler<"post-tool-use"> = {
  id: "record-answers",
  feature: "workflow",
  async run({ call }, { session }) {
    if (call.kind !== "question") return;
    const known = session.readableWork();
    if (!known || !hasOpenWork(known)) return;
    await session.updateWork((work) => {
      for (const { text, header, answer } of call.questions) {
        if (text.trim()) recordEntry(work, { kind: "question", text, topic: topicNamed(header), answer });
      }
    });
  },
};

export function tagEntry(work: Work, id: string, topic: Topic): LedgerEntry {
  const entry = findEntry(work, id);
  entry.topic = topic;
  return entry;
}

/** Closes a contradiction, or answers an open question. */
export function settleEntry(work: Work, id: string, answer: string): LedgerEntry {
  const entry = findEntry(work, id);
  if (entry.kind === "assumption") throw new BelayError(`Entry ${id} is an assumption, which needs no settling.`);
  entry.answer = answer;
  return entry;
}

function findEntry({ ledger }: Work, id: string): LedgerEntry {
  const entry = ledger.find((entry) => String(entry.id) === id);
  if (!entry) throw new BelayError(`The ledger has no entry ${quoted(id)}.`);
  return entry;
}

export function renderEntry({ id, kind, topic, text, answer }: LedgerEntry): string {
  const outcome = answer ? ` → ${quoted(answer, 400)}` : kind === "assumption" ? "" : " (open)";
  return `${id}. ${kind}${topic ? ` on ${topic}` : ""}: ${quoted(text, 400)}${outcome}`;
}
