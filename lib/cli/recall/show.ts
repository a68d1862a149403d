import { BelayError } from "../../base/errors.ts";
import { lines, plural } from "../../base/text.ts";
import { withArchive } from "../../features/recall/archive.ts";
import { excerpts } from "../../features/recall/around.ts";
import { excerptJson, excerptText } from "../../features/recall/report.ts";
import { scopeOf } from "../../features/recall/scope.ts";
import type { Command } from "../command.ts";
import { completeId, countOption, framed, progressReporter } from "./shared.ts";

export const showCommand: Command = {
  summary: "Read around a hit, or a session from its start",
  usage: "<id>[:<passage>]",
  args: [1, 1],
  flags: { around: { value: "n", help: "How many passages to show on each side (default: 3)" } },
  async run(context) {
    const [given = "", place] = (context.args[0] ?? "").split(/:(?=\d+$)/);
    const around = countOption(context, "around", 3);
    const first = place ? Number(place) - around : 1;
    const last = first + 2 * around;
    const scope = await scopeOf(context);
    const found = await withArchive({
      env: context.env,
      isVisible: (entry) => entry.id.startsWith(given) && scope.isVisible(entry),
      onProgress: progressReporter(),
    }, (archive) => excerpts(archive, first, last));
    const id = completeId(given, found.map(({ entry }) => entry.id));
    const excerpt = found.find(({ entry }) => entry.id === id);
    if (!excerpt?.passages.length) throw new BelayError(`${id} has only ${plural(excerpt?.total ?? 0, "passage")}.`);
    const onward = `recall show ${id}:${Math.min(last + around + 1, excerpt.total)}`;
    const text = lines(
      framed(excerptText(excerpt, scope.repository), scope),
      last < excerpt.total && `Read on: ${context.hint(onward)}`,
    );
    return { text, json: excerptJson(excerpt) };
  },
};
