import { UsageError } from "../../base/errors.ts";
import { lines } from "../../base/text.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import { withArchive } from "../../features/recall/archive.ts";
import { parseQuery } from "../../features/recall/query.ts";
import { hitId, hitJson, hitText } from "../../features/recall/report.ts";
import { type RecallScope, scopeOf } from "../../features/recall/scope.ts";
import { search } from "../../features/recall/search.ts";
import type { Command, CommandContext } from "../command.ts";
import { countOption, framed, progressReporter } from "./shared.ts";

export const searchCommand: Command = {
  summary: "Search past sessions and memory files",
  usage: "<words>",
  details: "Searches this repository, with its worktrees. An agent sees only its own harness, unless the user's " +
    "belay.toml has `cross_harness = true` under [recall]. To search for a subcommand's name, put the words after --.",
  args: [1, Infinity],
  flags: {
    all: { help: "Search every repository" },
    limit: { value: "n", help: "How many hits to show (default: 10)" },
  },
  async run(context) {
    const query = parseQuery(context.args.join(" "));
    if (!query) throw new UsageError("Give at least one word to search for.");
    const limit = countOption(context, "limit", 10);
    const scope = await scopeOf(context);
    const isVisible = context.flag("all") ? scope.isVisible : scope.isHere;
    const access = { env: context.env, isVisible, onProgress: progressReporter() };
    const { hits, truncated } = await withArchive(access, (archive) => search(archive, query, limit));
    const text = lines(
      hits[0]
        ? framed(lines(...hits.map((hit) => hitText(hit, scope.repository))), scope)
        : nothingFound(context, scope),
      truncated && "These words are common, so only the likeliest sessions were read. A rarer word finds older ones.",
      hits[0] && `Read around a hit: ${context.hint(`recall show ${hitId(hits[0])}`)}`,
    );
    return { text, json: { hits: hits.map(hitJson), truncated } };
  },
};

function nothingFound(context: CommandContext, { only }: RecallScope): string {
  const whose = only ? ` in ${HARNESS_TITLES[only]}'s history` : "";
  return context.flag("all")
    ? `Nothing matches${whose}. Try fewer or other words.`
    : `Nothing matches${whose} for this repository. Try other words, or add --all to search every repository.`;
}
