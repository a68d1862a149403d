import { UsageError } from "../base/errors.ts";
import { lines, plural, quoted } from "../base/text.ts";
import { readAround } from "../features/recall/around.ts";
import { forget } from "../features/recall/forget.ts";
import { indexInBackground, indexNow } from "../features/recall/indexing.ts";
import { parseQuery } from "../features/recall/query.ts";
import {
  describeCount,
  excerptJson,
  excerptText,
  framed,
  hitId,
  hitJson,
  hitText,
  nothingFound,
  pathList,
} from "../features/recall/report.ts";
import { scopeOf } from "../features/recall/scope.ts";
import { foldersWithHits, search } from "../features/recall/search.ts";
import type { Command, CommandContext } from "./command.ts";

const FORGET_USAGE = "<id or folder>... | --all";

const showCommand: Command = {
  summary: "Read around a hit, or a session from its start",
  access: "records",
  usage: "<id>[:<passage>]",
  args: [1, 1],
  flags: { around: { value: "n", help: "How many passages to show on each side (default: 3)" } },
  async run(context) {
    const around = countOption(context, "around", 3);
    const scope = scopeOf(context);
    const { excerpt, next } = await readAround(scope, context.args[0] ?? "", around);
    const text = lines(
      framed(excerptText(excerpt, scope.repository), scope),
      next && `Read on: ${context.hint(`recall show ${next}`)}`,
    );
    return { text, json: excerptJson(excerpt) };
  },
};

const forgetCommand: Command = {
  summary: "Delete sessions from the recall index, for good",
  access: "records",
  usage: FORGET_USAGE,
  details: "A folder, such as . or ~/work, stands for all that was recorded in it so far. The harnesses' own " +
    "transcripts stay. To keep later sessions out too, add the folder to `exclude` under [recall] in belay.toml.",
  args: [0, Infinity],
  flags: { all: { help: "Forget everything recorded so far" } },
  async run(context) {
    const isAll = context.flag("all");
    const hasNames = context.args.length > 0;
    if (isAll === hasNames) throw new UsageError(`Say what to forget. Usage: belay recall forget ${FORGET_USAGE}`);
    const gone = await forget(context, isAll ? "all" : context.args);
    return {
      text: `Forgot ${describeCount(gone)}. The harnesses' own files are untouched.`,
      json: { forgotten: gone.map(({ id }) => id) },
    };
  },
};

const indexCommand: Command = {
  summary: "Bring the recall index up to date now",
  access: "records",
  details: "Searches and hooks do this by themselves. What was forgotten stays forgotten.",
  flags: {
    rebuild: { help: "Read every transcript again" },
    background: { help: "As hooks run it: make no folder, and give way to another indexer" },
  },
  async run({ env, flag }) {
    const index = flag("background") ? indexInBackground : indexNow;
    const { entries, read, unreadable } = await index(env, { rebuild: flag("rebuild") });
    const kept = entries.filter(({ parts }) => parts.length);
    const sessions = kept.filter(({ kind }) => kind === "session").length;
    const empty = entries.filter(({ parts, withheld }) => !parts.length && !withheld).map(({ path }) => path);
    const text = lines(
      `Read ${plural(read, "file")}. The index holds ${describeCount(kept)}.`,
      unreadable.length > 0 && `Could not read ${plural(unreadable.length, "file")}:\n${pathList(unreadable)}`,
      empty.length > 0 && `Found nothing to index in ${plural(empty.length, "file")}:\n${pathList(empty)}`,
    );
    return { text, json: { read, sessions, memories: kept.length - sessions, unreadable, empty } };
  },
};

export const command: Command = {
  summary: "Search past sessions and memory files",
  access: "records",
  usage: "<words>",
  details: "Searches this repository, with its worktrees. An agent sees only its own harness, unless the user's " +
    "belay.toml has `cross_harness = true` under [recall]. To search for a subcommand's name, put the words after --.",
  args: [1, Infinity],
  flags: {
    all: { help: "Search every repository" },
    limit: { value: "n", help: "How many hits to show (default: 10)" },
  },
  subcommands: { show: showCommand, forget: forgetCommand, index: indexCommand },
  async run(context) {
    const query = parseQuery(context.args.join(" "));
    if (!query) throw new UsageError("Give at least one word to search for.");
    const limit = countOption(context, "limit", 10);
    const everywhere = context.flag("all");
    const scope = scopeOf(context);
    const { hits, truncated } = await search(scope, query, { limit, everywhere });

    const [best] = hits;
    const elsewhere = best || everywhere ? [] : await foldersWithHits(scope, query);
    const found = lines(...hits.map((hit) => hitText(hit, scope.repository)));
    const text = lines(
      best ? framed(found, scope) : nothingFound(scope, elsewhere),
      truncated && "These words are common, so only the likeliest sessions were read. A rarer word finds older ones.",
      best && `Read around a hit: ${context.hint(`recall show ${hitId(best)}`)}`,
    );
    return { text, json: { hits: hits.map(hitJson), truncated, elsewhere } };
  },
};

function countOption(context: CommandContext, name: string, fallback: number): number {
  const given = context.option(name);
  if (given === undefined) return fallback;
  if (!/^[1-9]\d{0,2}$/.test(given)) {
    throw new UsageError(`--${name} takes a number from 1 to 999, not ${quoted(given)}.`);
  }
  return Number(given);
}
