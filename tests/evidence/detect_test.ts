import { assertEquals } from "@std/assert";
import { detectChecks } from "../../lib/evidence/detect.ts";
import { scriptsOf } from "../../lib/evidence/scripts.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";

const npm = (scripts: object, more = {}) => JSON.stringify({ scripts, ...more });

const PROJECTS: Record<string, [Record<string, string>, Record<string, string>]> = {
  "nothing": [{ "README.md": "" }, {}],
  "npm": [{ "package.json": npm({ test: "t", lint: "l", start: "s" }) }, { test: "npm test", lint: "npm run lint" }],
  "npm's placeholder": [{ "package.json": npm({ test: 'echo "Error: no test specified" && exit 1' }) }, {}],
  "pnpm, saved with a BOM": [{ "package.json": `\ufeff${npm({ test: "t" })}`, "pnpm-lock.yaml": "" }, {
    test: "pnpm test",
  }],
  "yarn": [{ "package.json": npm({ test: "t" }, { packageManager: "yarn@4.0.0" }) }, { test: "yarn test" }],
  "bun": [{ "package.json": npm({ test: "t" }), "bun.lock": "" }, { test: "bun run test" }],
  "deno tasks": [{ "deno.jsonc": '// ours\n{"tasks": {"test": "t",},}' }, { test: "deno task test" }],
  "plain deno": [{ "deno.json": "{}" }, { test: "deno test" }],
  "cargo and go": [{ "Cargo.toml": "", "go.mod": "" }, {
    "test": "cargo test --no-fail-fast",
    "go-test": "go test ./...",
  }],
  "pytest": [{ "tests/test_app.py": "" }, { test: "python3 -m pytest" }],
  "pytest under uv": [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, { test: "uv run pytest" }],
  "make": [{ "Makefile": "CC := cc\r\ncheck: all\r\n\t./run\r\n" }, { check: "make check" }],
};

for (const [name, [files, checks]] of Object.entries(PROJECTS)) {
  Deno.test(`checks are detected: ${name}`, () =>
    inScratch((root) => {
      writeFiles(root, files);
      assertEquals(detectChecks(root), checks);
    }));
}

Deno.test("a command's scripts are followed through each other, and no further", () =>
  inScratch((root) => {
    writeFiles(root, {
      "package.json": npm({ "pretest": "p", "test": "run-s unit:* && make lint", "unit:a": "npm test", "start": "s" }),
      "Makefile": "lint: tools\n\t./lint\n\n# Docs\ndocs:\n\t./docs\ntools:\n\t./fetch\n",
      "web/deno.json": JSON.stringify({ tasks: { test: { command: "t", dependencies: ["gen"] }, gen: "g", dev: "d" } }),
    });
    assertEquals(Object.keys(scriptsOf("npm t", root)).sort(), [
      "Makefile#lint",
      "Makefile#tools",
      "package.json#pretest",
      "package.json#test",
      "package.json#unit:a",
    ]);
    assertEquals(Object.keys(scriptsOf("cd web && deno task test", root)).filter((key) => key.startsWith("web")), [
      "web/deno.json#test",
      "web/deno.json#gen",
    ]);
    assertEquals(scriptsOf("cargo test", root), {});
  }));
