import { UsageError } from "../base/errors.ts";
import { bullets, lines, quoted } from "../base/text.ts";
import { recordEntry, renderEntry, settleEntry, tagEntry, topicNamed } from "../features/goals/ledger.ts";
import { interviewWants } from "../model/gates.ts";
import { type LedgerEntry, type Topic, TOPICS } from "../model/interview.ts";
import type { Work } from "../model/work.ts";
import type { Command, CommandContext, Result } from "./command.ts";
import { rootSession } from "./running.ts";

const TOPIC_FLAG = { topic: { value: TOPICS.join("|"), help: "The topic that it settles" } };

const subcommands: Record<string, Command> = {
  record: {
    summary: "Record a question that was asked in plain chat, with its answer",
    access: "records",
    usage: '"<question>" "<answer>" [--topic <topic>]',
    args: [2, 2],
    flags: TOPIC_FLAG,
    run: (context) =>
      change(
        context,
        (work, [text = "", answer]) => recordEntry(work, { kind: "question", text, answer, topic: topicOf(context) }),
      ),
  },
  assume: {
    summary: "Record what you assume instead of asking",
    access: "records",
    usage: '"<assumption>" [--topic <topic>]',
    args: [1, 1],
    flags: TOPIC_FLAG,
    run: (context) =>
      change(context, (work, [text = ""]) => recordEntry(work, { kind: "assumption", text, topic: topicOf(context) })),
  },
  tag: {
    summary: "Say which topic an entry settles",
    access: "records",
    usage: "<number> <topic>",
    args: [2, 2],
    run: (context) => change(context, (work, [id = "", word = ""]) => tagEntry(work, id, asTopic(word))),
  },
  contradiction: {
    summary: "Record two answers that conflict",
    access: "records",
    usage: '"<what conflicts>"',
    args: [1, 1],
    run: (context) => change(context, (work, [text = ""]) => recordEntry(work, { kind: "contradiction", text })),
  },
  settle: {
    summary: "Close a contradiction, or answer an open question",
    access: "records",
    usage: '<number> "<how>"',
    args: [2, 2],
    run: (context) => change(context, (work, [id = "", answer = ""]) => settleEntry(work, id, answer)),
  },
};

export const command: Command = {
  summary: "Show or record the questions, answers and assumptions that come before a plan",
  access: "reads",
  subcommands,
  run(context) {
    const { ledger } = (context.sessionToRead() ?? context.session()).work();
    const missing = interviewWants(ledger);
    const ways = Object.entries(subcommands).map(([word, { usage }]) => context.hint(`interview ${word} ${usage}`));
    const text = lines(
      ledger.map(renderEntry).join("\n") || "The ledger is empty.",
      missing.length > 0 && `An interview would still want:\n${bullets(missing)}`,
      `To add to it (the topics are ${TOPICS.join(", ")}):\n${bullets(ways)}`,
    );
    return { text, json: { ledger, missing } };
  },
};

function asTopic(word: string): Topic {
  const topic = topicNamed(word);
  if (!topic) throw new UsageError(`There is no topic ${quoted(word)}. The topics are ${TOPICS.join(", ")}.`);
  return topic;
}

function topicOf(context: CommandContext): Topic | undefined {
  const word = context.option("topic");
  return word === undefined ? undefined : asTopic(word);
}

async function change(context: CommandContext, edit: (work: Work, args: string[]) => LedgerEntry): Promise<Result> {
  if (context.args.some((arg) => !arg.trim())) throw new UsageError("An entry cannot be empty.");
  const session = rootSession(context);
  const entry = await session.updateWork((work) => edit(work, context.args));
  const { cycle, ledger } = session.work();
  const missing = cycle?.phase === "interview" ? interviewWants(ledger) : undefined;
  const text = lines(renderEntry(entry), missing && (bullets(missing) || `Next: ${context.hint("next")}`));
  return { text, json: { entry, missing: missing ?? [] } };
}
