/** `deno task bench [hooks] [tree] [mixture] [recall] [--rounds N]`: times Belay as it is installed. */
import { parseArgs } from "@std/cli/parse-args";
import { join } from "@std/path/posix";
import { build, compile } from "../../install/build.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { DIST, makeScratch } from "../rig/folders.ts";
import { benchFrequentHooks } from "./frequent.ts";
import { type Case, dropFromCache, SILENT, table } from "./measure.ts";
import { benchMixture } from "./mixture.ts";
import { benchRecall, benchTree } from "./scale.ts";
import { Site } from "./site.ts";

const flags = parseArgs(Deno.args, { string: ["rounds"] });
const rounds = Number(flags.rounds ?? 60);
const wants = (part: string) => !flags._.length || flags._.includes(part);

/** The same measures at a tenth of the size and at the full size. */
async function bySize(
  unit: string,
  size: number,
  bench: (size: number) => string[][] | Promise<string[][]>,
): Promise<string> {
  const [small, large] = [await bench(size / 10), await bench(size)];
  const header = ["", ...[size / 10, size].map((count) => `${count.toLocaleString("en")} ${unit}`)];
  return table(header, small.map((row, index) => [...row, large[index]?.[1] ?? ""]));
}

const scratch = makeScratch();
try {
  if (!Deno.env.get("BELAY_DIST")) await build();
  const empty = join(scratch, "floor");
  const runtime = await compile(join(import.meta.dirname ?? ".", "floor.ts"), empty);
  dropFromCache(empty);
  const floor: Case = {
    name: "floor: an empty executable",
    launch: () => ({ argv: [empty], cwd: scratch, env: { HOME: scratch } }),
    expect: SILENT,
  };
  const site = (name: string, files: number) => new Site(join(scratch, name), DIST, files);
  const fewer = Math.ceil(rounds / 4);
  console.log(
    `${Deno.build.target}, ${navigator.hardwareConcurrency} cores, the ${runtime} runtime, ${rounds} rounds\n`,
  );
  if (wants("hooks")) console.log(`${await benchFrequentHooks(site("hooks", 200), floor, rounds)}\n`);
  if (wants("tree")) {
    console.log(`${await bySize("files", 20_000, (size) => benchTree(site(`tree-${size}`, size), floor, fewer))}\n`);
  }
  if (wants("mixture")) {
    console.log(`${await bySize("files", 20_000, (size) => benchMixture(site(`mixture-${size}`, size)))}\n`);
  }
  if (wants("recall")) {
    console.log(await bySize("sessions", 2000, (size) => benchRecall(site(`recall-${size}`, 200), size, floor, fewer)));
  }
} finally {
  removeIfPresent(scratch);
}
