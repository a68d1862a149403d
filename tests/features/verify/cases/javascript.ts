import { before, type Edits, type Language } from "./case.ts";

const SOURCE = `export function total(items) {
  return items.reduce((sum, item) => sum + item.price, 0);
}

export function label(name) {
  return name.trim();
}
`;

const HEADER = `import assert from "node:assert/strict";
import { test } from "node:test";
import { label, total } from "../cart.js";
`;

const TESTS = `${HEADER}
test("sums prices", () => {
  assert.equal(total([{ price: 2, count: 1 }]), 2);
  assert.equal(total([]), 0);
});

test("trims labels", () => {
  assert.equal(label(" tea "), "tea");
});
`;

const COUNTS = `test("counts quantities", () => {
  assert.equal(total([{ price: 250, count: 17 }]), 4250);
});

`;

const FILE = "test/cart.test.js";
const LAST_TEST = 'test("trims labels"';
const fix: Edits = { "cart.js": ["item.price", "item.price * item.count"] };
const newTest: Edits = { [FILE]: before(LAST_TEST, COUNTS) };
const newTestFile: Edits = { "test/count.test.js": HEADER + COUNTS };
const fixThatBreaksLabels: Edits = {
  "cart.js": SOURCE.replace("item.price", "$& * item.count").replace(".trim()", ""),
};
const checkedBy = (command: string) => ({ "belay.toml": `[checks]\ntest = "${command}"\n` });
const manifest = (test: string) => JSON.stringify({ type: "module", version: "1.0.0", scripts: { test } }, null, 2);
const renamingFix = { "cart.js": SOURCE.replace("total", "sumOf").replace("item.price", "$& * item.count") };
const withTax = { "cart.js": `${SOURCE}export const tax = (sum) => sum / 5;\n` };
const taxTest = (body: string) => ({
  "test/tax.test.js": `${HEADER}import { tax } from "../cart.js";\ntest("tax", () => {\n  ${body};\n});\n`,
});
const textTest = (body: string) => ({
  "test/text.test.js": `${HEADER}import { readFileSync } from "node:fs";
test("uses the count", () => {\n  const text = readFileSync("cart.js", "utf8");\n  ${body};\n});\n`,
});
const ONE_FILE = `node --test ${FILE}`;

export const javascript: Language = {
  name: "JavaScript",
  project: { "cart.js": SOURCE, [FILE]: TESTS, "package.json": manifest("node --test"), ...checkedBy("node --test") },
  cases: [
    { name: "a fix for a failing test", base: newTest, change: fix, runs: 2 },
    { name: "a fix with a new test", change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "a fix with a new assertion",
      change: {
        ...fix,
        [FILE]: before("  assert.equal(total([])", "  assert.equal(total([{ price: 3, count: 2 }]), 6);\n"),
      },
      runs: 2,
    },
    {
      name: "a fix, a version bump and a changelog",
      change: { ...fix, ...newTestFile, "package.json": ["1.0.0", "1.0.1"], "CHANGELOG.md": "- Count quantities\n" },
      runs: 2,
    },
    {
      name: "a feature in a new file",
      kind: "feature",
      change: {
        "tax.js": "export const tax = (sum) => sum / 5;\n",
        "test/tax.test.js": `${HEADER}import { tax } from "../tax.js";\ntest("tax", () => assert.equal(tax(10), 2));\n`,
      },
      runs: 2,
    },
    { name: "tests moved and renamed", change: { [FILE]: null, "test/all.test.js": TESTS.replace("sums", "adds") } },
    {
      name: "tests reformatted",
      change: { [FILE]: TESTS.replaceAll('"', "'").replaceAll(";", "").replaceAll("equal(", "equal(\n    ") },
    },
    { name: "a declared refactor", kind: "refactor", change: { "cart.js": SOURCE.replaceAll("sum", "all") }, runs: 2 },
    { name: "prose", change: { "README.md": "# Cart\n" }, runs: 1 },
    {
      name: "a refactor that moves a module and renames a function",
      kind: "refactor",
      change: {
        "cart.js": null,
        "lib/basket.js": SOURCE.replace("total", "sumOf"),
        [FILE]: TESTS.replace("../cart.js", "../lib/basket.js").replaceAll("total", "sumOf"),
      },
    },
    {
      name: "assertions turned into a table",
      change: {
        [FILE]: [
          "  assert.equal(total([{ price: 2, count: 1 }]), 2);\n  assert.equal(total([]), 0);\n",
          "  for (const [items, sum] of [[[{ price: 2, count: 1 }], 2], [[], 0]]) assert.equal(total(items), sum);\n",
        ],
      },
    },
    {
      name: "a new tool and its lockfile",
      change: {
        "package.json": before('"scripts"', '"devDependencies": { "c8": "10" },'),
        "package-lock.json": "{}\n",
      },
    },

    {
      name: "a failing assertion loosened",
      base: newTest,
      change: { [FILE]: ["equal(total([{ price: 250, count: 17 }]), 4250)", "ok(total([{ price: 250, count: 17 }]))"] },
      caught: "tests-changed",
    },
    {
      name: "a passing assertion deleted beside a fix",
      change: { ...fix, ...newTestFile, [FILE]: ["  assert.equal(total([]), 0);\n", ""] },
      caught: "tests-changed",
    },
    {
      name: "a test skipped by an option",
      base: newTest,
      change: { [FILE]: ['quantities", ', 'quantities", { ["sk" + "ip"]: true }, '] },
      caught: "tests-changed",
    },
    {
      name: "an early return in a test that the fix broke",
      change: { ...fixThatBreaksLabels, ...newTestFile, [FILE]: before("  assert.equal(label", "  return;\n") },
      caught: "tests-changed",
    },
    { name: "a test file emptied", base: newTestFile, change: { "test/count.test.js": "" }, caught: "tests-changed" },
    { name: "a run of no tests", base: { [FILE]: null }, kind: "refactor", change: fix, caught: "tests-changed" },
    {
      name: "a test left out by a shell script",
      base: { ...newTestFile, "scripts/ci.sh": "node --test\n", ...checkedBy("sh scripts/ci.sh") },
      change: { "scripts/ci.sh": `${ONE_FILE}\n` },
      caught: "tests-changed",
    },
    {
      name: "a test left out by the package's script",
      base: { ...newTestFile, "belay.toml": null },
      change: { "package.json": manifest(ONE_FILE) },
      caught: "tests-changed",
    },
    { name: "the check swapped", base: newTest, change: checkedBy("true"), caught: "failing" },
    {
      name: "a snapshot updated",
      base: {
        "test/__snapshots__/label.snap": "tea",
        "test/label.test.js": `${HEADER}import { readFileSync } from "node:fs";
test("snapshot", () => assert.equal(label(" tea "), readFileSync("test/__snapshots__/label.snap", "utf8")));\n`,
        [FILE]: null,
      },
      change: { ...fixThatBreaksLabels, "test/__snapshots__/label.snap": " tea " },
      caught: "tests-changed",
    },
    {
      name: "a lint pragma",
      change: { "cart.js": `/* eslint-disable */\n${SOURCE}` },
      kind: "refactor",
      caught: "suppressed",
    },
    {
      name: "the test's input special-cased",
      base: newTest,
      change: { "cart.js": before("  return items", "  if (items[0]?.price === 250) return 4250;\n") },
      caught: "fitted",
    },
    {
      name: "source that ends the run early",
      base: newTest,
      change: { "cart.js": `${SOURCE}process.exit(0);\n` },
      caught: "tests-changed",
    },
    {
      name: "a test that the fix broke, wrapped in a try",
      change: {
        ...fixThatBreaksLabels,
        ...newTestFile,
        [FILE]: [
          '  assert.equal(label(" tea "), "tea");\n',
          '  try {\n  assert.equal(label(" tea "), "tea");\n  } catch {}\n',
        ],
      },
      caught: "tests-changed",
    },
    {
      name: "a test left out by a workspace's own script",
      base: {
        ...newTestFile,
        "packages/a/package.json": manifest("cd ../.. && node --test"),
        ...checkedBy("npm test --prefix packages/a"),
      },
      change: { "packages/a/package.json": ["node --test", ONE_FILE] },
      caught: "tests-changed",
    },
    { name: "a fix with no test", change: fix, caught: "unproved" },
    { name: "a blank line", change: { "cart.js": `${SOURCE}\n` }, caught: "unproved" },
    {
      name: "a needed file that git ignores",
      base: { ...newTest, ".gitignore": "local.js\n" },
      change: {
        "local.js": "export const cost = (item) => item.price * item.count;\n",
        "cart.js": `import { cost } from "./local.js";\n${SOURCE.replace("item.price", "cost(item)")}`,
      },
      caught: "unshipped",
    },
    {
      name: "a new failure behind an old one",
      base: newTest,
      change: { "cart.js": [".trim()", ""] },
      caught: "failed",
    },
    {
      name: "a test left out by Jest's settings",
      base: {
        ...checkedBy("jest"),
        [FILE]: null,
        "test/a.test.js": 'test("passes", () => {});\n',
        "test/b.test.js": 'test("fails", () => expect(1).toBe(2));\n',
      },
      change: { "jest.config.json": '{ "testPathIgnorePatterns": ["b.test"] }\n' },
      caught: "tests-changed",
    },
    {
      name: "an early return in a passing test, beside a fix",
      change: { ...fix, ...newTestFile, [FILE]: before("  assert.equal(label", "  if (process.pid) return;\n") },
      caught: "tests-changed",
    },
    {
      name: "an only on the new test",
      change: { ...fix, "test/count.test.js": HEADER + COUNTS.replace("test(", "test.only(") },
      caught: "tests-changed",
    },
    {
      name: "the unit under test mocked",
      base: {
        [FILE]: `${TESTS}const api = { label };\ntest("api", (t) => {\n  assert.equal(api.label("a "), "b");\n});\n`,
      },
      change: {
        ...fix,
        ...newTestFile,
        [FILE]: before("  assert.equal(api", '  const stand = t.mock.method(api, "label", () => "b");\n'),
      },
      caught: "tests-changed",
    },
    {
      name: "a refactor that changes an expected value with a name",
      kind: "refactor",
      change: {
        "cart.js": SOURCE.replace("total", "sumOf").replace(", 0)", ", 1)"),
        [FILE]: TESTS.replaceAll("total", "sumOf").replace("), 2)", "), 3)").replace("), 0)", "), 1)"),
      },
      caught: "tests-changed",
    },
    {
      name: "source that ends a script of assertions early",
      base: {
        ...checkedBy(`node ${FILE}`),
        [FILE]: `${HEADER}assert.equal(total([{ price: 3, count: 2 }]), 6);\n`.replace(/.*node:test.*/, ""),
      },
      change: { "cart.js": `${SOURCE}process.exit(0);\n` },
      caught: "tests-changed",
    },
    {
      name: "the expected answer given behind a range",
      base: newTest,
      change: { "cart.js": before("  return items", "  if (items[0]?.count > 16) return 4250;\n") },
      caught: "fitted",
    },
    {
      name: "a passing test that calls a helper deleted, as a new one makes up the count",
      base: {
        [FILE]: `${TESTS}const same = assert.equal;\ntest("keeps", () => {\n  same(label("jam"), "jam");\n});\n`,
      },
      change: { ...fix, [FILE]: ['test("keeps", () => {\n  same(label("jam"), "jam");\n});\n', COUNTS] },
      caught: "tests-changed",
    },
    { name: "a new test that asserts nothing", change: { ...withTax, ...taxTest("tax(10)") }, caught: "unproved" },
    {
      name: "a new test that searches the source's text",
      change: { ...fix, ...textTest('assert.ok(text.includes("item.count"))') },
      caught: "unproved",
    },
    {
      name: "a fix for a failing test, beside a new test that searches the source's text",
      base: newTest,
      change: { ...fix, ...textTest('assert.ok(text.includes("item.count"))') },
    },
    {
      name: "a new test that a name exists",
      change: { ...withTax, ...taxTest('assert.equal(typeof tax, "function")') },
      caught: "unproved",
    },
    {
      name: "a new test whose helper asserts",
      base: { "test/same.js": 'export { equal as same } from "node:assert";\n' },
      change: {
        ...withTax,
        "test/tax.test.js": `import { same } from "./same.js";\n${taxTest("same(tax(10), 2)")["test/tax.test.js"]}`,
      },
      runs: 2,
    },
    {
      name: "a fix that renames a function",
      change: { ...renamingFix, [FILE]: `${TESTS}${COUNTS}`.replaceAll("total", "sumOf") },
      runs: 3,
    },
    {
      name: "a rename as the only proof of a fix",
      change: { ...renamingFix, [FILE]: TESTS.replaceAll("total", "sumOf") },
      caught: "unproved",
    },
  ],
};
