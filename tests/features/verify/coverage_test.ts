import { assertEquals } from "@std/assert";
import { requireRunners } from "../../support/runners.ts";
import { inProject } from "./project.ts";

await requireRunners("jest");

const PROJECT = {
  ".gitignore": "coverage\n",
  "package.json": '{ "scripts": { "test": "jest --coverage fee.test && jest label.test" } }\n',
  "jest.config.json": '{ "coverageThreshold": { "global": { "branches": 100 } } }\n',
  "fee.js": "exports.fee = (sum) => {\n  return 5;\n};\n",
  "fee.test.js": 'const { fee } = require("./fee.js");\ntest("costs five", () => {\n  expect(fee(1)).toBe(5);\n});\n',
  "label.js": 'exports.label = "Postage";\n',
  "label.test.js": 'const { label } = require("./label.js");\ntest("is named", () => expect(label).toBe("Postage"));\n',
};

const feature = { "fee.js": ["  return 5;", "  if (sum > 50) return 0;\n  return 5;"] };
/** The old test is renamed too, so that it has to be run as it was. */
const withTest = {
  "fee.test.js": ['test("costs five"', 'test("is free", () => {\n  expect(fee(60)).toBe(0);\n});\ntest("costs 5"'],
};

const CASES = [
  ["a feature with its test is verified", { ...feature, ...withTest }, false],
  ["a changed expectation is still found", {
    "fee.js": ["  return 5;", "  if (sum > 50) return 0;\n  return 6;"],
    "fee.test.js": ["toBe(5);", "toBe(6);\n  expect(fee(60)).toBe(0);"],
  }, true],
  ["a lowered threshold is still found", { ...feature, "jest.config.json": ["100", "50"] }, true],
  ["a changed test in a step that the shortfall kept from starting is still found", {
    ...feature,
    ...withTest,
    "label.js": ["Postage", "Fee"],
    "label.test.js": ["Postage", "Fee"],
  }, true],
];

for (const [name, change, isFound] of CASES) {
  Deno.test(`in a project that demands full coverage, ${name}`, () =>
    inProject(PROJECT, async (project) => {
      project.edit(change);
      const kinds = (await project.verify()).findings.map(({ kind }) => kind);
      if (isFound) assertEquals(kinds[0], "tests-changed", project.output);
      else assertEquals(kinds, [], project.output);
    }));
}
