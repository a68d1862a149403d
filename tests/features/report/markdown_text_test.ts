import { assertEquals } from "@std/assert";
import { block, code, inline, quote } from "../../../lib/features/report/markdown_text.ts";

Deno.test("text makes no markup, link, mention or reference to an issue", () => {
  const cases = [
    ["<img src=x> &amp; *a* ~b~ $c$", "\\<img src=x\\> \\&amp; \\*a\\* \\~b\\~ \\$c\\$"],
    ["![x](y) a|b \\", "!\\[x\\](y) a\\|b \\\\"],
    ["# Title\n- item", "\\# Title - item"],
    ["1. first", "1\\. first"],
    ["ask @some-one, fixes #12 and GH-3", "ask `@some-one`, fixes `#12` and `GH-3`"],
    ["see https://example.com/a_b.", "see `https://example.com/a_b`."],
    ["call `a<b>()` or ` alone", "call `a<b>()` or \\` alone"],
    ["`a`@bob", "`a@bob`"],
    ["\\`<b>`", "\\\\`<b>`"],
    ["a``<b>`", "a\\``<b>`"],
  ];
  for (const [text, expected] of cases) assertEquals(inline(text), expected);
});

Deno.test("code cannot end its own span or fence", () => {
  assertEquals(code("a`b\n<i>"), "`` a`b <i> ``");
  assertEquals(block("```\n<i>"), "````text\n```\n<i>\n````");
});

Deno.test("a quotation keeps its lines and its code, and nothing in it leaves it", () => {
  assertEquals(quote("one\n===\n\n</details>"), "> one  \n> \\===\n> \n> \\</details\\>");
  assertEquals(quote("See:\n```js\n  a < b\n```"), "> See:\n> \n> ```text\n>   a < b\n> ```");
});
