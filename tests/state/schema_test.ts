import { assertEquals, assertThrows } from "@std/assert";
import {
  count,
  flag,
  list,
  matching,
  maybeText,
  Mismatch,
  number,
  object,
  oneOf,
  pair,
  table,
  text,
} from "../../lib/state/schema.ts";

const schema = object({
  id: matching(/^\w+$/),
  note: maybeText,
  tries: count,
  done: flag,
  steps: list(object({ kind: oneOf(["a", "b"]) })),
  uses: table(pair(text, number)),
});

Deno.test("fields that are left out get their defaults, and unknown ones are dropped", () => {
  const [first, second] = [schema({ id: "x", later: 1 }), schema({ id: "y" })];
  assertEquals(first, { id: "x", tries: 0, done: false, steps: [], uses: {} });
  first.steps.push({ kind: "a" });
  assertEquals(second.steps, []);
});

Deno.test("a value that does not fit is named by its path", () => {
  const wrong = [
    [{ id: undefined }, "id: expected text"],
    [{ id: "../x" }, "id: expected text like"],
    [{ note: null }, "note: expected text"],
    [{ tries: "1" }, "tries: expected a number"],
    [{ done: 0 }, "done: expected true or false"],
    [{ steps: {} }, "steps: expected a list"],
    [{ steps: [{ kind: "a" }, { kind: "c" }] }, "steps.1.kind: expected a or b"],
    [{ steps: [null] }, "steps.0: expected an object"],
    [{ uses: [] }, "uses: expected an object"],
    [{ uses: { f: ["g"] } }, "uses.f.1: expected a number"],
  ];
  for (const [fields, message] of wrong) assertThrows(() => schema({ id: "x", ...fields }), Mismatch, message);
});

Deno.test("a table keeps any key as its own", () => {
  const read = table(text)(JSON.parse('{"__proto__":"a","constructor":"b"}'));
  assertEquals(Object.entries(read), [["__proto__", "a"], ["constructor", "b"]]);
});
