import { assert } from "@std/assert";
import { LANGUAGES } from "./cases/mod.ts";

Deno.test("the manual's score counts these cases", () => {
  const page = Deno.readTextFileSync(new URL("../../../docs/verified.md", import.meta.url)).replace(/ +/g, " ");
  for (const { name, cases } of LANGUAGES) {
    const hasty = cases.filter(({ caught }) => caught).length;
    const honest = cases.length - hasty;
    const row = `| ${name} | ${hasty} of ${hasty} | ${honest} of ${honest} |`;
    assert(page.includes(row), row);
  }
});
