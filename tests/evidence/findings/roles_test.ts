import { assertEquals } from "@std/assert";
import { checkScriptsOf } from "../../../lib/evidence/findings/check_scripts.ts";
import { roleOf } from "../../../lib/evidence/findings/roles.ts";
import { resolveSettings } from "../../../lib/settings/resolve.ts";
import { SETTINGS } from "./changes.ts";

const EXAMPLES = {
  source: `src/index.ts lib/contest.js src/click/testing.py src/latest.py cmd/root.go src/lib.rs Cargo.lock go.mod
    packages/a/package.json src/main/java/Manifest.java requirements.txt src/docs/render.ts
    src/license/check.go api/v1.2/routes.py src/history.js lib/spec.js doc/man_docs.go src/hooks/use-test-id.ts`,
  test: `test/a.js src/a.test.tsx pkg/a_test.go tests/conftest.py app/tests.py spec/a_spec.rb src/a/tests.rs test.js
    src/test/java/ATest.java A.Tests/B.cs src/__snapshots__/a.snap pkg/testdata/Makefile tests/fixtures/a/package.json
    tests/expected.md Tests/AppTests/A.swift benchmark/run.py src/a.bench.ts`,
  configuration: `Makefile packages/a/jest.config.js .mocharc.yml tox.ini tests/tsconfig.json .golangci.yml belay.toml
    scripts/test.sh .github/workflows/ci.yml .cargo/config.toml pom.xml phpunit.xml.dist .eslintrc.json`,
  prose: "README.md docs/conf.py CHANGES.rst LICENSE tests/README.md man/belay.1 .changeset/a.md specs/design.md",
};

Deno.test("conventions give each file its role", () => {
  for (const [role, paths] of Object.entries(EXAMPLES)) {
    assertEquals(paths.split(/\s+/).filter((path) => roleOf(path, SETTINGS) !== role), [], role);
  }
});

Deno.test("belay.toml corrects a role", () => {
  const text = '[files]\nsource = ["prompts/*.md", "/testing/"]\ntest = ["qa/"]\n';
  const settings = resolveSettings({ project: { path: "belay.toml", text } });
  const roles = ["prompts/a.md", "testing/a.go", "web/qa/a.js", "README.md"].map((path) => roleOf(path, settings));
  assertEquals(roles, ["source", "source", "test", "prose"]);
});

Deno.test("the scripts that a check runs are found, and the product that they try is not", async () => {
  const root = await Deno.makeTempDir();
  const files = {
    "package.json": JSON.stringify({ scripts: { test: "eslint util.js && sh ./go.sh && node src/cli.js" } }),
    "go.sh": '. "$(dirname "$0")/tools/env.sh"\n./convert.sh sample\n',
    "web/Makefile": "all:\n\t@python3 -u suite.py\n",
  };
  try {
    for (const folder of ["tools", "src", "web"]) await Deno.mkdir(`${root}/${folder}`);
    for (const path of ["util.js", "src/cli.js", "tools/env.sh", "convert.sh", "web/suite.py", ...Object.keys(files)]) {
      await Deno.writeTextFile(`${root}/${path}`, files[path] ?? "");
    }
    const scripts = checkScriptsOf({ root, checks: [{ command: "npm test" }, { command: "make all", cwd: "web" }] });
    assertEquals([...scripts].sort(), ["go.sh", "tools/env.sh", "web/suite.py"]);
    assertEquals(roleOf("go.sh", SETTINGS, scripts), "configuration");
  } finally {
    await Deno.remove(root, { recursive: true });
  }
});
