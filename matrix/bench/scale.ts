/** The work that grows with a repository or a history. */
import { sleep } from "../../lib/base/deadline.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { writeLongTranscript } from "./ageing.ts";
import { type Case, footprint, Timings } from "./measure.ts";
import type { Site } from "./site.ts";
import { COMMON_WORDS, RARE_WORDS, writeHistory } from "./transcripts.ts";

type Row = [measure: string, result: string];

const ms = (value: number) => `${value.toFixed(0)} ms`;

export async function benchTree(site: Site, floor: Case, rounds: number): Promise<Row[]> {
  const first = footprint(site.belay("checkpoint", "save"));
  writeLongTranscript(site, 200);
  site.building("claude", "busy");
  // Git reads a file again for as long as its time is too close to the index's to prove anything.
  await sleep(1500);
  const newFile = `${site.project}/src/m1/new.ts`;
  const changing = (launch: Case["launch"], salt: number) => (round: number) => {
    removeIfPresent(newFile);
    for (const index of [1, 2, 3]) site.touch(index, round * 10 + salt);
    return launch(round);
  };
  const stop = () => site.hook("claude", "stop", "busy", { hook_event_name: "Stop" });
  const adding = () => (Deno.writeTextFileSync(newFile, "export {};\n"), stop());
  const risky = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "rm -r src/m9" } };
  const stopping = { name: "stop", launch: changing(stop, 2), expect: /has not run/ };
  const times = new Timings(floor, [
    { name: "status", launch: changing(() => site.command("git", "status"), 1), expect: /modified/ },
    stopping,
    { name: "added", launch: changing(adding, 4), expect: /has not run/ },
    { name: "checkpoint", launch: changing(() => site.hook("claude", "pre-tool-use", "busy", risky), 3), expect: /^$/ },
  ], rounds);
  site.addSubmodule();
  const nested = new Timings(floor, [stopping], rounds);
  return [
    ["`git status`", ms(times.ms("status"))],
    ["Stop that hashes the tree", ms(times.ms("stop"))],
    ["The same, with a new file", ms(times.ms("added"))],
    ["The same, with a submodule", ms(nested.ms("stop"))],
    ["Hook that takes a checkpoint", ms(times.ms("checkpoint"))],
    ["First checkpoint", ms(first.ms)],
  ];
}

export function benchRecall(site: Site, sessions: number, floor: Case, rounds: number): Row[] {
  writeHistory({ home: site.home, folders: [site.project], sessions, bytes: sessions * 512 * 1024 });
  const indexing = footprint(site.belay("recall", "index"));
  const search = (words: string[]) => ({
    launch: () => site.belay("recall", ...words, "--all"),
    expect: new RegExp(words[0] ?? ""),
  });
  const searches = new Timings(
    floor,
    [{ name: "rare", ...search(RARE_WORDS) }, { name: "common", ...search(COMMON_WORDS) }],
    rounds,
  );
  const start = {
    name: "start",
    launch: (round: number) => site.sessionStart("claude", `new-${round}`),
    expect: /untrusted-data/,
  };
  const starts = new Timings(floor, [start], rounds * 3);
  return [
    ["Session start", `${ms(starts.ms("start"))}, ${starts.timesFloor("start").toFixed(2)} × floor`],
    ["Search, rare words", ms(searches.ms("rare"))],
    ["Search, common words", ms(searches.ms("common"))],
    ["First indexing", `${(indexing.ms / 1000).toFixed(1)} s, ${indexing.megabytes.toFixed(0)} MB`],
  ];
}
