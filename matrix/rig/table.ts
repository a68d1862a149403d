import { join } from "@std/path/posix";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../lib/harness/names.ts";
import type { Topic } from "./catalog.ts";
import type { Cell } from "./cell.ts";
import { type Column, COLUMN_NAMES, titleOf } from "./columns.ts";
import { REPOSITORY } from "./folders.ts";
import { PINNED } from "./harnesses.ts";
import { remarkFor, type Scenario } from "./scenario.ts";

const PAGE = join(REPOSITORY, "docs/matrix.md");
const BETWEEN_MARKS = /(?<=<!-- table: .* -->\n)[^]*(?=<!-- end of table -->)/;

/** The behaviour × harness tables, one for each topic, with the limits and notes that their cells point to. */
export function renderTable(topics: readonly Topic[], failed: readonly Cell[]): string {
  const versions = HARNESS_NAMES.map((harness) => `${HARNESS_TITLES[harness]} ${PINNED[harness].version}`);
  return [`Run on ${versions.join(", ")}.`, ...topics.map((topic) => renderTopic(topic, failed))].join("\n\n");
}

function renderTopic({ name, scenarios }: Topic, failed: readonly Cell[]): string {
  const remarks: string[] = [];
  const cite = (remark: string) => `(${remarks.indexOf(remark) + 1 || remarks.push(remark)})`;
  const renderCell = (scenario: Scenario, column: Column) => {
    if (failed.some((cell) => cell.scenario === scenario && cell.column === column)) return "**FAIL**";
    const limit = remarkFor(scenario.limits, column);
    const note = remarkFor(scenario.notes, column);
    return limit ? `limit ${cite(limit)}` : note ? `pass ${cite(note)}` : "pass";
  };
  const rows = [
    ["Behaviour", ...COLUMN_NAMES.map(titleOf)],
    ["---", ...COLUMN_NAMES.map(() => "---")],
    ...scenarios.map((scenario) => [scenario.behaviour, ...COLUMN_NAMES.map((column) => renderCell(scenario, column))]),
  ];
  return [
    `### ${name[0]!.toUpperCase()}${name.slice(1).replaceAll("_", " ")}`,
    rows.map((row) => `| ${row.map((text) => text.replaceAll("|", "\\|")).join(" | ")} |`).join("\n"),
    remarks.map((remark, index) => `${index + 1}. ${remark}`).join("\n"),
  ].filter(Boolean).join("\n\n");
}

/** Puts the table into the docs, formatted as the rest of them. */
export async function publishTable(table: string): Promise<void> {
  Deno.writeTextFileSync(PAGE, Deno.readTextFileSync(PAGE).replace(BETWEEN_MARKS, () => `\n${table}\n\n`));
  await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", PAGE], cwd: REPOSITORY }).output();
}
