import { lines, oneLine, plural } from "../base/text.ts";
import { sessionsAround, type SessionSummary, shortId, summaryOf } from "../features/report/sessions.ts";
import { momentOf } from "../features/report/wording.ts";
import { HARNESS_TITLES } from "../harness/names.ts";
import type { Command, CommandContext } from "./command.ts";
import { followMoveInTerminal } from "./earlier_work.ts";

export const command: Command = {
  summary: "List the sessions of this repository, with their cycles and goals",
  access: "reads",
  flags: { all: { help: "Also those in which nothing was said or done" } },
  async run(context) {
    await followMoveInTerminal(context);
    const summaries = sessionsAround(context.cwd, context.env).map(summaryOf);
    const sessions = summaries.filter(({ hasWorked, prompts }) => hasWorked || prompts > 0 || context.flag("all"));
    const hidden = summaries.length - sessions.length;
    const text = lines(
      ...sessions.map((summary) => sessionText(summary, context)),
      hidden > 0 && `${plural(hidden, "session")} in which nothing happened. --all lists those too.`,
      sessions.length > 0 && `For what happened in one: ${context.belay} report <id>`,
    );
    return { text: text || "No agent session with Belay's hooks has run here.", json: { sessions } };
  },
};

function sessionText(summary: SessionSummary, { paint }: CommandContext): string {
  const { id, startedAt, harness, prompts, standing, title, work } = summary;
  const facts = [momentOf(startedAt), HARNESS_TITLES[harness], plural(prompts, "prompt")].join(" · ");
  const rows = work.map((one) => `  ${one.subject.padEnd(5)} ${one.id}  ${oneLine(one.title, 70)} · ${one.standing}`);
  return lines(
    `${paint("bold", oneLine(shortId(id)))}  ${paint("dim", facts)} · ${standing}`,
    ...rows.length ? rows : [title && `  ${oneLine(title, 100)}`],
  );
}
