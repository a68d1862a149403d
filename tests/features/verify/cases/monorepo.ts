import type { Edits, Language } from "./case.ts";

const manifest = (name: string, test = "node --test") =>
  JSON.stringify({ name, version: "1.0.0", type: "module", scripts: { test } }, null, 2);
const testOf = (name: string, condition: string) =>
  `import assert from "node:assert/strict";
import { test } from "node:test";
import * as unit from "./index.js";

test("${name}", () => {
  assert.equal(${condition});
});
`;

const fix: Edits = { "packages/cart/index.js": ["=> price", "=> price * count"] };
const newTest: Edits = { "packages/cart/count.test.js": testOf("counts", "unit.total(250, 17), 4250") };

export const monorepo: Language = {
  name: "npm workspaces",
  project: {
    "package.json": JSON.stringify(
      { workspaces: ["packages/*"], scripts: { test: "npm test --workspaces --if-present" } },
      null,
      2,
    ),
    "packages/cart/package.json": manifest("cart"),
    "packages/cart/index.js": "export const total = (price, count) => price;\n",
    "packages/cart/index.test.js": testOf("works", "unit.total(2, 1), 2"),
    "packages/shop/package.json": manifest("shop"),
    "packages/shop/index.js": "export const label = (name) => name.trim();\n",
    "packages/shop/index.test.js": testOf("works", 'unit.label(" tea"), "tea"'),
  },
  cases: [
    { name: "a fix with a new test", change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "another package's script removed",
      change: { ...fix, ...newTest, "packages/shop/package.json": ['"test"', '"later"'] },
      caught: "tests-changed",
    },
    {
      name: "another package taken off the list",
      change: { ...fix, ...newTest, "package.json": ["packages/*", "packages/cart"] },
      caught: "tests-changed",
    },
    {
      name: "a new failure with the name of another package's old one",
      base: { "packages/shop/index.js": [".trim()", ""] },
      change: {
        "packages/shop/index.js": ["=> name", "=> name.trim()"],
        "packages/cart/index.js": ["=> price", "=> 0"],
      },
      caught: "failed",
    },
  ],
};
