import { sleep } from "../../base/deadline.ts";
import { lines, listed, oneLine, plural } from "../../base/text.ts";
import { refreshIndex } from "../../features/recall/refresh.ts";
import { tally } from "../../features/recall/report.ts";
import type { Command } from "../command.ts";
import { writingIndex } from "./writing.ts";

/** A harness still writes to its transcript after the hook that ends the session. */
const SETTLE_MS = 250;
const BACKGROUND_WAIT_MS = 2000;

export const indexCommand: Command = {
  summary: "Bring the recall index up to date now",
  details: "Searches and hooks do this by themselves. What was forgotten stays forgotten.",
  flags: {
    rebuild: { help: "Read every transcript again" },
    background: { help: "As hooks run it: make no folder, and give way to another indexer" },
  },
  async run({ env, flag }) {
    const rebuild = flag("rebuild");
    const { entries, read, unreadable } = flag("background")
      ? await sleep(SETTLE_MS).then(() => refreshIndex(env, { waitMs: BACKGROUND_WAIT_MS, rebuild }))
      : await writingIndex(env, (options) => refreshIndex(env, { ...options, rebuild }));
    const kept = entries.filter(({ parts }) => parts.length);
    const sessions = kept.filter(({ kind }) => kind === "session").length;
    return {
      text: lines(
        `Read ${plural(read, "file")}. The index holds ${tally(kept)}.`,
        unreadable.length > 0 && `Could not read ${listed(unreadable.map((path) => oneLine(path)))}.`,
      ),
      json: { read, sessions, memories: kept.length - sessions, unreadable },
    };
  },
};
