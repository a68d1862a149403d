/** `deno task matrix`: every scenario on every real harness. */
import { runScript } from "../install/build/task.ts";
import { UsageError } from "../lib/base/errors.ts";
import { duration } from "../lib/base/text.ts";
import { buildBelay } from "./rig/build.ts";
import { loadTopics } from "./rig/catalog.ts";
import { type Cell, harnessesOf, runCell } from "./rig/cell.ts";
import { type Column, COLUMN_NAMES } from "./rig/columns.ts";
import { fetchHarnesses } from "./rig/harnesses.ts";
import { ALLOW_NETWORK, runIsolated } from "./rig/isolate.ts";
import { remarkFor } from "./rig/scenario.ts";
import { publishTable, renderTable } from "./rig/table.ts";

const CELLS_AT_ONCE = 2;

const usage = `Usage: deno task matrix [filter] [--harness ${COLUMN_NAMES.join()}] [--verbose] [--${ALLOW_NETWORK}]

The filter is the name of a file in matrix/scenarios, or words from a row. A run of all cells rewrites docs/matrix.md.`;

await runScript(
  { usage, switches: ["verbose", ALLOW_NETWORK], options: ["harness"], takesWords: true },
  async (args) => {
    const filter = args._.join(" ");
    const topics = await loadTopics(filter);
    const columns = args.harness === undefined ? COLUMN_NAMES : String(args.harness).split(",").map(columnNamed);
    const cells = topics.flatMap(({ scenarios }) => scenarios)
      .flatMap((scenario) => columns.map((column) => ({ scenario, column })))
      .filter(({ scenario, column }) => !remarkFor(scenario.limits, column));

    return runIsolated({
      async prepare() {
        await fetchHarnesses([...new Set(cells.flatMap(harnessesOf))]);
        await buildBelay();
        for (const prepare of new Set(cells.map(({ scenario }) => scenario.prepare))) await prepare?.();
      },
      async perform() {
        const failed = await runCells(cells, Boolean(args.verbose));
        if (!filter && args.harness === undefined) await publishTable(renderTable(topics, failed));
        for (const cell of failed) console.log(`failed: ${label(cell)}`);
        console.log(`${cells.length - failed.length} passed, ${failed.length} failed`);
        return failed.length > 0 ? 1 : 0;
      },
    }, { namespace: !args[ALLOW_NETWORK] });
  },
);

function columnNamed(name: string): Column {
  const column = COLUMN_NAMES.find((known) => known === name);
  if (!column) throw new UsageError(`Unknown harness "${name}". Choose from ${COLUMN_NAMES.join(", ")}.`);
  return column;
}

function label({ scenario, column }: Cell): string {
  return `${column.padEnd(10)} ${scenario.behaviour}`;
}

/** Gives the cells that failed. */
async function runCells(cells: readonly Cell[], verbose: boolean): Promise<Cell[]> {
  const failed: Cell[] = [];
  const queue = cells.values();
  const work = async () => {
    for (const cell of queue) {
      const began = performance.now();
      const { account, failure } = await runCell(cell);
      console.log(`${failure ? "FAIL" : "ok  "} ${label(cell)} (${duration(performance.now() - began)})`);
      if (failure || verbose) console.log(`${account.replace(/^/gm, "     | ")}\n`);
      if (!failure) continue;
      console.log(`${failure.error}\nIts home, project and full account are kept in ${failure.folder}\n`);
      failed.push(cell);
    }
  };
  await Promise.all(Array.from({ length: CELLS_AT_ONCE }, work));
  return failed;
}
