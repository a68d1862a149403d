import { assertEquals, assertRejects } from "@std/assert";
import { UsageError } from "../../lib/base/errors.ts";
import { parseCall } from "../../lib/cli/arguments.ts";

const command = { summary: "", args: [0, 9], flags: { plan: { value: "file", help: "" } }, run: () => ({ text: "" }) };
const parse = (...argv) => parseCall(["start", ...argv], { start: () => Promise.resolve({ command }) });

Deno.test("an option's value is the same with either parser of arguments", async () => {
  for (const value of ["-", "007", "true", "a=b", "two\nlines", " "]) {
    for (const spelling of [["--plan", value], [`--plan=${value}`], ["--plan=first", "--plan", value]]) {
      const { flags, args } = await parse(...spelling, "task");
      assertEquals([flags.plan, args], [value, ["task"]]);
    }
  }
});

Deno.test("an option without a value is refused, and never takes another word for it", async () => {
  for (const argv of [["--plan=", "task"], ["--plan", "", "task"], ["--plan", "--json", "task"], ["task", "--plan"]]) {
    await assertRejects(() => parse(...argv), UsageError, "--plan needs a value");
  }
});
