import { assertEquals } from "@std/assert";
import { affectedChecks, uncoveredSource } from "../../lib/evidence/coverage.ts";

const SETTINGS = { files: {} };
const check = (name, more) => ({ name, command: name, scripts: {}, ...more });

const CHECKS = [
  check("api", { cwd: "services/api", paths: ["services/api/src/**", "!services/api/src/generated/**"] }),
  check("web", { cwd: "web", paths: ["/web/"], ecosystem: "node", scripts: { "../Makefile#web": "x" } }),
  check("docs", { cwd: "docs", paths: ["docs/**"] }),
];

const AFFECTED = {
  "services/api/src/app.py": ["api"],
  "services/api/src/generated/client.py": [],
  "services/api/tests/test_app.py": ["api"],
  "web/app.ts": ["web"],
  "web/README.md": [],
  "website/app.ts": [],
  "docs/guide.md": ["docs"],
  "README.md": [],
  "uv.lock": ["api", "web", "docs"],
  "tools/package.json": [],
  ".omc/state.json": [],
};

for (const [path, names] of Object.entries(AFFECTED)) {
  Deno.test(`${path} affects ${names.join(", ") || "no check"}`, () => {
    assertEquals(affectedChecks(CHECKS, [path], SETTINGS).map(({ name }) => name), names);
  });
}

Deno.test("source is uncovered outside all paths, and in a language that a detected check does not run", () => {
  const changed = ["web/app.ts", "web/app.css", "web/server.py", "tools/a.sh", "README.md", "yarn.lock", "a_test.go"];
  assertEquals(uncoveredSource(CHECKS, changed, SETTINGS), ["web/server.py", "tools/a.sh"]);
  assertEquals(uncoveredSource([check("all")], changed, SETTINGS), []);
});

for (const pattern of ["./src", "./src/**", "src/**/*.{ts, tsx}", "{lib,src}/", " src ", ".", "*.tsx"]) {
  Deno.test(`the pattern "${pattern}" covers what its author means`, () => {
    assertEquals(uncoveredSource([check("web", { paths: [pattern] })], ["src/a/b.tsx"], SETTINGS), []);
  });
}
