import { assertEquals, assertStringIncludes } from "@std/assert";
import { requireRunners } from "../../support/runners.ts";
import { inProject, NOTHING } from "./support.ts";

const SUITE = `
describe("sum", () => {
  it("adds", () => console.log("not ok 9 - only printed"));
  describe("of #2", () => {
    it("carries", () => { throw new Error("lost the one"); });
  });
  it.skip("rounds", () => {});
});`;
const ONLY = `it.only("one", () => {}); it("other", () => {});`;
const NODE = `const { describe, it } = require("node:test");`;
const NAMED = { passed: ["sum > adds"], skipped: ["sum > rounds"], failed: ["sum > of #2 > carries"] };

for (const reporter of ["tap", "spec"]) {
  Deno.test(`Node's ${reporter} reporter gives each test, and a file or suite without tests gives none`, () => {
    const files = {
      "a.test.js": NODE + SUITE,
      "broken.test.js": `${NODE} require("./missing");`,
      "emptied.test.js": "",
      "hollow.test.js": `${NODE} describe("nothing", () => {});`,
      "script.test.js": `require("node:assert").ok(true);`,
    };
    return inProject(files, async (run) => {
      const { outline, printed } = await run(`node --test --test-reporter=${reporter}`);
      assertEquals(outline.failed, ["broken.test.js (unloaded)", ...NAMED.failed]);
      assertEquals([outline.passed.length, outline.skipped], [2, NAMED.skipped]);
      assertStringIncludes(printed, "carries (a.test.js): ");
      assertStringIncludes(printed, "lost the one");
    });
  });
}

Deno.test("Jest gives its counts and failures, and every name when it is verbose", async () => {
  await requireRunners("jest");
  const files = {
    "package.json": `{ "jest": { "transform": {}, "cacheDirectory": "<rootDir>/cache" } }`,
    "a.test.js": SUITE,
    "b.test.js": `require("./missing");`,
    "c.test.js": ONLY,
  };
  await inProject(files, async (run) => {
    const failed = ["a.test.js > sum > of #2 > carries", "b.test.js (unloaded)"];
    const plain = await run("jest -i");
    assertEquals(plain.outline, { passed: ["?", "?"], skipped: ["?", "?"], failed });
    assertStringIncludes(plain.printed, "carries: lost the one");
    assertEquals((await run("jest -i --verbose --colors", {}, { FORCE_COLOR: "1" })).outline, {
      passed: ["a.test.js > sum > adds", "c.test.js > one"],
      skipped: ["a.test.js > sum > rounds", "c.test.js > other"],
      failed,
    });
    assertStringIncludes((await run("jest --passWithNoTests nothing")).printed, "no test ran");
  });
});

Deno.test("Vitest gives its counts and failures, and every name when it is verbose", async () => {
  await requireRunners("vitest");
  await inProject({ "a.test.js": SUITE, "b.test.js": `import "./missing";` }, async (run) => {
    const failed = ["a.test.js > sum > of #2 > carries", "b.test.js (unloaded)"];
    const plain = await run("vitest --globals");
    assertEquals(plain.outline, { passed: ["?"], skipped: ["?"], failed });
    assertStringIncludes(plain.printed, "carries: Error: lost the one");
    const verbose = await run("vitest --globals --reporter=verbose");
    assertEquals(verbose.outline, {
      passed: ["a.test.js > sum > adds"],
      skipped: ["a.test.js > sum > rounds"],
      failed,
    });
    assertStringIncludes((await run("vitest --passWithNoTests nothing")).printed, "no test ran");
  });
});

Deno.test("Mocha gives each test, and `.only` leaves fewer", async () => {
  await requireRunners("mocha");
  await inProject({ "a.js": SUITE, "only.js": ONLY }, async (run) => {
    assertEquals((await run("mocha a.js")).outline, NAMED);
    assertEquals((await run("mocha -R dot a.js")).outline, { ...NAMED, passed: ["?"], skipped: ["?"] });
    assertEquals((await run("CI= mocha a.js only.js")).outline, { ...NOTHING, passed: ["one"] });
  });
});

Deno.test("tape's assertions are named after their tests", async () => {
  await requireRunners("tape");
  const test = `const test = require(process.env.TAPE);
    test("sum", (t) => { t.ok(1, "fits"); t.ok(1, "fits"); t.equal(1, 2, "carries"); t.end(); });`;
  await inProject({ "a.js": test }, async (run) => {
    const { outline, printed } = await run(`TAPE=$(dirname "$(command -v tape)")/../tape node a.js`);
    assertEquals(outline, { passed: ["sum > fits", "sum > fits #2"], skipped: [], failed: ["sum > carries"] });
    assertStringIncludes(printed, "expected 2, got 1");
  });
});

Deno.test("Deno's runner gives each test", () => {
  const tests = `Deno.test("adds", () => {}); Deno.test.ignore("rounds", () => {});
    Deno.test("carries", () => { throw new Error("lost the one"); });`;
  return inProject({ "a_test.js": tests }, async (run) => {
    assertEquals((await run(`"${Deno.execPath()}" test`)).outline, {
      passed: ["a_test.js > adds"],
      skipped: ["a_test.js > rounds"],
      failed: ["a_test.js > carries"],
    });
  });
});

Deno.test("tests with one name in two workspaces are told apart, through a Makefile or a labelling tool", () => {
  const workspace = (name: string, body: string) => ({
    [`${name}/package.json`]: JSON.stringify({ name, version: "1.0.0", scripts: { test: "node --test" } }),
    [`${name}/a.test.js`]: `${NODE} it("works", () => { ${body} });`,
  });
  const files = {
    "package.json": JSON.stringify({
      name: "top",
      version: "1.0.0",
      workspaces: ["api", "web"],
      scripts: { test: "npm test --workspaces" },
    }),
    "Makefile": "test:\n\tnpm test\n",
    ...workspace("api", ""),
    ...workspace("web", "throw 1;"),
  };
  return inProject(files, async (run) => {
    const expected = { passed: ["api: works"], skipped: [], failed: ["web: works"] };
    assertEquals((await run("make test")).outline, expected);
    const labelled = `for name in api web; do (cd $name; node --test | sed "s/^/$name: /") & done; wait`;
    assertEquals((await run(labelled)).outline, expected);
  });
});

Deno.test("in a sandbox where Node throws a test file's output away, its tests are still named", () =>
  inProject({
    "a.test.js": 'const { test } = require("node:test");\ntest("one", () => {});\ntest("two", () => null.a);\n',
    // This is what Node does when it may not ask what kind of socket its output is.
    "deaf.cjs": `if (process.env.NODE_TEST_CONTEXT) {
      const value = new (require("stream").Writable)({ write: (_bytes, _encoding, done) => done() });
      Object.defineProperty(process, "stdout", { value });
    }`,
  }, async (run) => {
    const command = 'NODE_OPTIONS="--require ./deaf.cjs $NODE_OPTIONS" node --test';
    assertEquals((await run(command)).outline.passed, []);
    const { outline } = await run(command, {}, { CODEX_THREAD_ID: "t", CODEX_SANDBOX_NETWORK_DISABLED: "1" });
    assertEquals(outline, { passed: ["one"], skipped: [], failed: ["two"] });
  }));
