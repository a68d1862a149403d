/** Finds a test, which a run names by its id, in the text of the tests. */
import { plainTokensOf, type TestEdit, valuesOf } from "./assertions.ts";

/** A test's own name, without its file, suite, package or parameters. */
function ownName(id: string): string {
  const plain = id.replace(/ #\d+$/, "").replace(/(?<=\w)\[.*\]$/, "");
  return /(?:^|[ .:])([tT]est\w+)(?:\/\S*)?$/.exec(plain)?.[1] ?? plain.split(/::| > /).at(-1)!;
}

/** Whether `text` defines the test or suite that `id` ends with. */
export function isWrittenIn(text: string, id: string): boolean {
  const name = ownName(id);
  return [` ${name}(`, `("${name}",`, `('${name}',`].some((form) => text.includes(form));
}

/** Tells whether a test whose id no longer runs is gone, rather than moved or renamed. `running` are the ids that do. */
export function goneTeller(edits: TestEdit[], textChanged: boolean): (id: string, running: string[]) => boolean {
  const newText = edits.map(({ after }) => after).join("\n");
  const valuesOn = (side: "before" | "after") =>
    new Set(edits.flatMap(({ path, [side]: text = "" }) => valuesOf(plainTokensOf(path, text))));
  const kept = valuesOn("after");
  const lost = new Set([...valuesOn("before")].filter((value) => !kept.has(value)));
  const areMostLost = (values: string[]) => 2 * values.filter((value) => lost.has(value)).length > values.length;
  return (id, running) => {
    const name = ownName(id);
    if (running.some((other) => other.includes(name))) return areMostLost(parametersOf(id));
    return !textChanged || isWrittenIn(newText, id) || areMostLost(valuesInBody(id, edits));
  };
}

/** As pytest puts them in an id, such as `test_sum[7-tea]`, and spelled as values are. */
function parametersOf(id: string): string[] {
  const parameters = /\w\[(.*)\]$/.exec(id)?.[1]?.split("-") ?? [];
  return parameters.map((text) => /^[\d.]+$/.test(text) ? text : `"${text}"`);
}

/** The strings and numbers in the indented lines below the test's name, as it was. */
function valuesInBody(id: string, edits: TestEdit[]): string[] {
  const edit = edits.find(({ before = "" }) => isWrittenIn(before, id));
  if (!edit?.before) return [];
  return valuesOf(plainTokensOf(edit.path, linesOfTest(edit.before, id).slice(1).join("\n")));
}

/** Whether the change wrote this test or edited its lines. */
export function isEditedTest(id: string, edits: TestEdit[]): boolean {
  return edits.some(({ before = "", after = "" }) => linesOfTest(before, id).join() !== linesOfTest(after, id).join());
}

/** The line with the test's name, and the indented ones below it. */
function linesOfTest(text: string, id: string): string[] {
  if (!isWrittenIn(text, id)) return [];
  const lines = text.split("\n").filter((line) => line.trim());
  const [head = "", ...below] = lines.slice(lines.findIndex((line) => isWrittenIn(line, id)));
  const end = below.findIndex((line) => line.search(/\S/) <= head.search(/\S/));
  return [head, ...below.slice(0, end < 0 ? undefined : end)];
}
