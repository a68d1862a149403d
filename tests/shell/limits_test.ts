import { assertEquals, assertThrows } from "@std/assert";
import { LimitError } from "../../lib/shell/limits.ts";
import { analyse, assertAllHave } from "./support.ts";

const nest = (open: string, close: string, levels: number) =>
  `${open.repeat(levels)}rm -rf .git${close.repeat(levels)}`;
const NESTINGS = [["( ", " )"], ["{ ", "; }"], ["echo $(", ")"], ["if a; then ", "; fi"], ["env ", ""]] as const;

Deno.test("a command over 1 MiB is refused, counted in bytes", () => {
  assertThrows(() => analyse(`echo ${"a".repeat(2 ** 20)}`), LimitError, "1 MiB");
  assertThrows(() => analyse(`echo ${"é".repeat(2 ** 19)}`), LimitError, "1 MiB");
  assertEquals(analyse(`echo ${"a".repeat(2 ** 20 - 5)}`).runs.length, 1);
});

Deno.test("32 levels of nesting are analysed, and more are refused", () => {
  for (const [open, close] of NESTINGS) {
    assertAllHave("-r ./.git", [nest(open, close, 32)]);
    for (const levels of [33, 2000]) assertThrows(() => analyse(nest(open, close, levels)), LimitError, "limit");
  }
  assertThrows(() => analyse(nest("( ", " )", 33)), LimitError, "nesting limit of 32");
  assertThrows(() => analyse("X='eval $X'; eval $X"), LimitError, "nesting");
  assertThrows(() => analyse(`find . ${"! ".repeat(100_000)} -delete`), LimitError, "nesting");
});

Deno.test("work that multiplies is refused", () => {
  const functions = Array.from({ length: 25 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; }`).join("\n");
  const commands = [
    `echo ${"{a,b}".repeat(40)}`,
    `a=xx; ${"a=$a$a; ".repeat(60)}`,
    `${"for i in {1..20}; do ".repeat(8)} :; ${"done; ".repeat(8)}`,
    `${functions}\nf0`,
  ];
  for (const command of commands) assertThrows(() => analyse(command), LimitError, "limit of analysis");
});

Deno.test("padding hides nothing", () => {
  const paddings = ["true; ", "true && ", "true | ", "x=1\n", "# note\n", "echo a > b; "];
  assertAllHave("-r ./.git", paddings.map((padding) => `${padding.repeat(5000)}rm -rf .git`));
  assertAllHave("-r ./.git", [`rm -rf ${"a ".repeat(5000)}.git`, ":(){ :|:& };:\nrm -rf .git"]);
});
