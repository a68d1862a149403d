import { assertEquals } from "@std/assert";
import { gitOptions, Options } from "../../lib/shell/options.ts";

Deno.test("clusters, values and two dashes are read as getopt reads them", () => {
  const options = new Options(["-vn3", "a", "--lines", "4", "-i", "--", "-b"], { valued: "n lines", attached: "i" });
  assertEquals(options.values("n lines i"), ["3", "4", ""]);
  assertEquals(options.has("v"), true);
  assertEquals([options.operands, options.beforeDashes, options.afterDashes], [["a", "-b"], ["a"], ["-b"]]);
});

Deno.test("the first operand can end the options", () => {
  assertEquals(new Options(["-a", "rm", "-r"], { ordered: true }).operands, ["rm", "-r"]);
});

Deno.test("git's options have two names, short forms and a form that takes them back", () => {
  const syntax = { switches: "f|force follow n|dry-run", valued: "s|source" };
  const names = (...args) => gitOptions(args, syntax).given.map(({ name }) => name);
  assertEquals(names("-fx", "--dry", "--fo"), ["force", "dry-run"]);
  assertEquals(names("-n", "--no-dry-run", "--no-force", "-f"), ["force"]);
  assertEquals(gitOptions(["-s", undefined, "--sou=a"], syntax).uses("source"), [undefined, "a"]);
});
