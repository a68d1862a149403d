import { assertEquals } from "@std/assert";
import { droppedRows } from "../../../lib/evidence/judge/table_rows.ts";

const table = (...rows) => `cases := []row{\n${rows.map((row) => `\t${row}\n`).join("")}}\n`;
const BEFORE = table('{"zero", 0, 0},', '{"five", 5, 1},');
const messages = (after) => droppedRows([{ path: "a_test.go", before: BEFORE, after }]).map(({ message }) => message);

Deno.test("a row that was removed from a table of cases, or commented out, is a finding", () => {
  for (const after of [table('{"five", 5, 1},'), table('// {"zero", 0, 0},', '{"five", 5, 1},')]) {
    assertEquals(messages(after), ['The case "{\\"zero\\", 0, 0}" was removed.']);
  }
});

Deno.test("a row that was renamed, reformatted or made a test of its own is none", () => {
  const edits = [
    table('{"nothing", 0, 0},', '{"five", 5, 1},'),
    table('{"zero", 0, 0}, {"five", 5, 1},'),
    `${table('{"five", 5, 1},')}func TestZero(t *testing.T) { check(t, 0, 0) }`,
  ];
  assertEquals(edits.flatMap(messages), []);
});
