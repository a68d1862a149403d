import { BelayError, UsageError } from "../base/errors.ts";
import { gatherReport } from "../features/report/gather.ts";
import { renderHtml } from "../features/report/html/page.ts";
import { renderMarkdown } from "../features/report/markdown.ts";
import { type ReportScope, scopeOf } from "../features/report/scope.ts";
import { earlierWork, findScope, sessionsAround } from "../features/report/sessions.ts";
import { renderText } from "../features/report/text.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import type { Command, CommandContext } from "./command.ts";
import { followMoveInTerminal } from "./earlier_work.ts";

const RENDERERS = { text: renderText, markdown: renderMarkdown, html: renderHtml };
const FORMATS = Object.keys(RENDERERS) as (keyof typeof RENDERERS)[];

export const command: Command = {
  summary: "Report what happened in a session, cycle or goal",
  usage: "[id|cycle|goal]",
  details: "Without an id, it is about this session, or else the latest here that did some work.\n" +
    "`cycle` and `goal` name the latest one. `belay sessions` lists the ids; the first few characters are enough.",
  access: "reads",
  args: [0, 1],
  flags: { format: { value: FORMATS.join("|"), help: "For the terminal (default), a pull request, or a browser" } },
  async run(context) {
    const format = FORMATS.find((name) => name === (context.option("format") ?? "text"));
    if (!format) throw new UsageError(`--format takes ${FORMATS.join(", ")}.`);
    await followMoveInTerminal(context);
    const report = await gatherReport(scopeAskedFor(context));
    return { text: RENDERERS[format](report, context.paint), json: report, bare: true };
  },
};

function scopeAskedFor({ args: [name], cwd, env, option, namedSession }: CommandContext): ReportScope {
  const named = namedSession();
  // In some agents' shells a hook adds `--session` to every call, so there it says who asks, not what about.
  const isChosen = option("session") !== undefined && !shellIdentities(env).length;
  if (named && isChosen) return name ? findScope(name, [named]) : scopeOf(named);
  const sessions = [...named ? [named] : [], ...sessionsAround(named?.record.launchFolder ?? cwd, env)];
  const [latest] = sessions;
  if (!latest) throw new BelayError("No agent session with Belay's hooks has run here.");
  return findScope(name || (earlierWork(latest) ?? latest).id, sessions);
}
