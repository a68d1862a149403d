import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { ConfigError } from "../../../lib/harness/config/file.ts";
import { appendJson, parseJson, removeJson } from "../../../lib/harness/config/json.ts";

const FILE = { path: "settings.json", allowsComments: true };
const read = (text: string) => JSON.parse(JSON.stringify(parseJson(FILE, text)));

const LAYOUTS = {
  "two spaces": '{\n  "a": 1\n}\n',
  "tabs and CRLF": '{\r\n\t"a": 1\r\n}\r\n',
  "a byte-order mark": '\ufeff{\n    "a": 1\n}',
  "one line": '{"a":1}',
  "no key": "{}",
  "a comment after the last value": '{\n  "a": 1 // why\n}\n',
  "a comment on the last line": '{\n  "a": 1\n  /* "b": 2, */\n}\n',
  "nothing but a comment": "{\n  // nothing yet\n}\n",
};

for (const [name, text] of Object.entries(LAYOUTS)) {
  Deno.test(`removing undoes appending in JSON with ${name}`, () => {
    const added = appendJson(FILE.path, text, ["hooks", "Stop"], { x: [1] });
    assertEquals(read(added), { ...read(text), hooks: { Stop: [{ x: [1] }] } });
    assertEquals(removeJson(added, ["hooks"]), text);
  });
}

Deno.test("an added value takes the file's indentation and line ends, and a comment stays with its line", () => {
  const added = appendJson(FILE.path, '{\r\n\t"a": 1 // why\r\n}', ["b"], 2);
  assertEquals(added, '{\r\n\t"a": 1, // why\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}');
});

Deno.test("of two properties with one name, the one that parsers keep is edited", () => {
  assertEquals(read(appendJson(FILE.path, '{"a":[1],"a":[2]}', ["a"], 3)), { a: [2, 3] });
});

Deno.test("removing any item keeps the other items and every comment", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n", " /* a, b */ ", " // c, d\n");
  const comments = (text: string) => text.match(/\/[/*] ./g);
  const items = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(items, fc.nat(), (gaps, pick) => {
      const text = `{"list":[${gaps.map(([before, after], item) => before + item + after).join(",")}]}`;
      const rest = removeJson(text, ["list", pick % gaps.length]);
      assertEquals(read(rest).list, [...gaps.keys()].filter((item) => item !== pick % gaps.length));
      assertEquals(comments(rest), comments(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("errors name the file and the place", () => {
  assertThrows(() => read('{\n  "a": 1,\n}'), ConfigError, "settings.json, line 3, column 1");
  assertThrows(() => read("[]"), ConfigError, "expected a JSON object");
  assertThrows(() => appendJson("f", '{"hooks": []}', ["hooks", "Stop"], 1), ConfigError, "f, line 1, column 11");
  const strict = assertThrows(() => parseJson({ ...FILE, allowsComments: false }, "{\n// a\n}"), ConfigError, "line 2");
  assertStringIncludes(strict.message, "comment");
});
