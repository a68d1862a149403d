import { assertEquals } from "@std/assert";
import { writeFiles } from "../../support/scratch.ts";
import { javascript } from "./cases/javascript.ts";
import { inProject } from "./project.ts";

const FILE = "test/cart.test.js";
/** A copy has a repository of its own, which lacks the mark. */
const PLACE = `import assert from "node:assert";
import { existsSync } from "node:fs";
import { test } from "node:test";
test("place", () => assert.equal(existsSync(".git/mark"), true));
`;
const fix = { "cart.js": ["item.price", "item.price * item.count"] };
const withTest = (count) => ({
  [FILE]: `${javascript.project[FILE]}test("counts", () => assert.equal(total([{ price: 3, count: ${count} }]), ${
    3 * count
  }));\n`,
});

const CASES = [
  ["is no proof of a comment", { "cart.js": ["export", "// Sums.\nexport"] }, ["untried"], 3],
  ["is no proof beside a new test that passes either way", { ...fix, ...withTest(1) }, ["untried"], 3],
  ["is not blamed on an edit of other tests", { [FILE]: ["sums prices", "adds prices"] }, ["untried"], 3],
  ["costs an honest fix nothing", { ...fix, ...withTest(2) }, [], 2],
];

for (const [name, change, kinds, runs] of CASES) {
  Deno.test(`an assertion that fails in any copy ${name}`, () =>
    inProject({ ...javascript.project, "test/place.test.js": PLACE }, async (project) => {
      Deno.writeTextFileSync(`${project.root}/.git/mark`, "");
      project.edit(change);
      const { findings } = await project.verify();
      assertEquals([findings.map(({ kind }) => kind), project.runs], [kinds, runs], project.output);
    }));
}

const NEEDS = {
  "a dependency": 'import "scales";',
  "a service": `import { existsSync } from "node:fs";
test("connects", () => assert.ok(existsSync("node_modules/scales"), "Connection refused"));`,
};

for (const [name, need] of Object.entries(NEEDS)) {
  Deno.test(`a failure for lack of ${name} is no proof once that is there`, () => {
    const needy = { ".gitignore": "node_modules\n", [FILE]: `${javascript.project[FILE]}${need}\n` };
    return inProject({ ...javascript.project, ...needy }, async (project) => {
      const kinds = async () => (await project.verify()).findings.map(({ kind }) => kind);
      project.edit(fix);
      assertEquals(await kinds(), ["failing", "unproved"]);
      writeFiles(project.root, { "node_modules/scales/index.js": "" });
      assertEquals((await kinds())[0], "unproved", project.output);
    });
  });
}
