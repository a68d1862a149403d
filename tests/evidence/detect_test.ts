import { assertEquals } from "@std/assert";
import { detectChecks } from "../../lib/evidence/detect.ts";
import { scriptsOf } from "../../lib/evidence/scripts.ts";
import { commandLine } from "../../lib/model/pins.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";

const npm = (scripts: object, more = {}) => JSON.stringify({ scripts, ...more });

const commandsIn = (root: string) =>
  Object.fromEntries(Object.entries(detectChecks(root)).map(([name, check]) => [name, commandLine(check)]));

const CTEST =
  "cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure --no-tests=error";
const MAVEN = "mvn test --batch-mode --fail-at-end";
const TESTED = npm({ test: "t" });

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
  "a cargo workspace with a root package": [{ "Cargo.toml": "[package]\n[workspace]\n", "core/Cargo.toml": "" }, {
    test: "cargo test --workspace --no-fail-fast",
  }],
  "a Python backend beside a front end": [{ "package.json": TESTED, "backend/tests/test_api.py": "" }, {
    "test": "npm test",
    "backend-test": "cd backend && python3 -m pytest",
  }],
  "nx": [{ "nx.json": "{}", "package.json": npm({ test: "nx test" }), "libs/a/package.json": TESTED }, {
    test: "npx --no-install nx run-many --target=test --all",
  }],
  "a watcher beside test:ci": [{
    "package.json": npm({ "test": "npm run unit", "unit": "jest --watch", "test:ci": "jest" }),
  }, { test: "npm run test:ci" }],
  "test:ci beside a test that ends": [{ "package.json": npm({ "test": "vitest run", "test:ci": "upload" }) }, {
    test: "npm test",
  }],
  "Angular": [{ "package.json": npm({ test: "ng test" }) }, { test: "npm test -- --watch=false" }],
  "a lint that fixes": [{ "package.json": npm({ lint: "eslint --fix src" }) }, { lint: "npx --no-install eslint src" }],
  "a lint that fixes, beside one that does not": [{
    "package.json": npm({ "lint": "biome lint --write", "lint:check": "biome lint" }),
  }, { lint: "npm run lint:check" }],
  "a lint whose packages fix": [{
    "package.json": npm({ lint: "turbo run lint" }, { workspaces: ["ui"] }),
    "ui/package.json": npm({ lint: "a --fix && b" }),
  }, {}],
  "a workspace with no script at the top": [{
    "package.json": "{}",
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "packages:\n  # ours\n  - 'libs/*'\n",
    "libs/a/package.json": TESTED,
  }, { test: "pnpm -r --no-bail test" }],
  "a package outside the workspace": [{
    "package.json": npm({ test: "t" }, { workspaces: ["libs/*"] }),
    "libs/a/package.json": TESTED,
    "cli/package.json": TESTED,
  }, { "test": "npm test", "cli-test": "cd cli && npm test" }],
  "one project, in a subfolder": [{ "web/package.json": TESTED }, { test: "cd web && npm test" }],
  "projects that are not ours": [{
    ".gitignore": "/tmp\n",
    "tmp/package.json": TESTED,
    "examples/a/package.json": TESTED,
    "node_modules/a/package.json": TESTED,
    "lib/.git": "gitdir: ../.git/modules/lib",
    "lib/go.mod": "",
  }, {}],
  "go modules": [{ "go.mod": "", "tools/go.mod": "" }, {
    "test": "go test ./...",
    "tools-test": "cd tools && go test ./...",
  }],
  "ruff and mypy": [{
    "pyproject.toml": "[tool.ruff.lint]\n[tool.mypy]\nstrict = true\n",
    "app/__init__.py": "",
    "app/tests/test_a.py": "",
  }, { test: "python3 -m pytest", lint: "ruff check --no-fix .", typecheck: "python3 -m mypy app" }],
  "mypy with its own files": [{ "mypy.ini": "[mypy]\nfiles = src\n", "poetry.lock": "" }, {
    typecheck: "poetry run mypy",
  }],
  "a tool that is commented out": [{ "pyproject.toml": "# [tool.ruff]\n# pytest\n" }, {}],
  "Django": [{ "manage.py": "import django", "shop/tests/test_a.py": "" }, {
    test: "python3 manage.py test --noinput",
  }],
  "Django with pytest": [{ "manage.py": "import django", "requirements-dev.txt": "pytest-django" }, {
    test: "python3 -m pytest",
  }],
  "Maven modules, with Gradle too": [{
    "pom.xml": "<module>a</module>",
    "build.gradle": "",
    "a/pom.xml": "",
    "a/build.gradle": "",
  }, { test: MAVEN }],
  "Gradle": [{ "settings.gradle.kts": "", "gradlew": "", "app/build.gradle.kts": "" }, {
    test: "sh gradlew test --continue",
  }],
  ".NET": [{ "My App.sln": "", "App.csproj": "", "App.Tests/App.Tests.csproj": "xunit" }, {
    test: "dotnet test 'My App.sln'",
  }],
  ".NET with its newer runner": [{ "a.sln": "", "a.csproj": "", "global.json": "Microsoft.Testing.Platform" }, {
    test: "dotnet test --solution a.sln",
  }],
  "RSpec": [{ "Gemfile": "gem 'rubocop'", ".rspec": "", ".rubocop.yml": "" }, {
    test: "bundle exec rspec",
    lint: "bundle exec rubocop",
  }],
  "Rails": [{ "Gemfile": "", "bin/rails": "", "test/a_test.rb": "" }, { test: "bin/rails test" }],
  "Rake": [{ "Gemfile": "", "Rakefile": "Rake::TestTask.new" }, { test: "bundle exec rake test" }],
  "Composer": [{ "composer.json": npm({ test: ["phpunit"] }) }, { test: "composer test" }],
  "PHPUnit": [{ "composer.json": "{}", "phpunit.xml.dist": "" }, { test: "vendor/bin/phpunit" }],
  "an Elixir umbrella": [{ "mix.exs": 'apps_path: "apps"', "apps/a/mix.exs": "" }, { test: "mix test" }],
  "Swift, with CMake too": [{ "Package.swift": ".testTarget(", "CMakeLists.txt": "project(a)\ninclude(CTest)" }, {
    test: "swift test",
  }],
  "CMake": [{ "CMakeLists.txt": "project(a)\nENABLE_TESTING()" }, { test: CTEST }],
  "just": [{ "justfile": "test := 'x'\n\n@test *args: build\n  ./run\n" }, { test: "just test" }],
  "a recipe that needs an argument": [{ "justfile": "test name:\n  ./run\n" }, {}],
  "mise": [{ "mise.toml": '[tasks.test]\nrun = "./run"\n' }, { test: "mise run test" }],
  "a Makefile that enters one project": [{
    "Makefile": "test:\n\tcd api && go test\n",
    "api/go.mod": "",
    "web/package.json": TESTED,
  }, { "test": "make test", "web-test": "cd web && npm test" }],
};

for (const [name, [files, checks]] of Object.entries(PROJECTS)) {
  Deno.test(`checks are detected: ${name}`, () =>
    inScratch((root) => {
      writeFiles(root, files);
      assertEquals(commandsIn(root), checks);
    }));

  Deno.test(`checks are detected in files that Windows saved: ${name}`, () =>
    inScratch((root) => {
      const asSaved = (text: string) => `\ufeff${text.replace("\ufeff", "").replace(/\r?\n/g, "\r\n")}`;
      writeFiles(root, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, asSaved(text)])));
      assertEquals(commandsIn(root), checks);
    }));
}

Deno.test("a project's paths are its folder and what its manifests name, without the other projects", () =>
  inScratch((root) => {
    writeFiles(root, {
      "package.json": TESTED,
      "api/go.mod": "replace example.org/core => ../core",
      "core/go.mod": "replace example.org/wire => ../proto/wire",
    });
    const { test, "api-test": api } = detectChecks(root);
    assertEquals(test.paths, ["/*", "!/api/", "!/core/"]);
    assertEquals(api.paths, ["/api/", "/core", "/proto/wire"]);
  }));

Deno.test("the recipes of just, mise and Composer are followed too", () =>
  inScratch((root) => {
    writeFiles(root, {
      "justfile": "test: build\n  mise run unit\n\nbuild:\n  cc\n\ndocs:\n  x\n",
      "mise.toml": '[tasks]\nunit = "composer test"\ndev = "d"\n',
      "composer.json": npm({ test: ["@style"], style: "s", dev: "d" }),
    });
    assertEquals(Object.keys(scriptsOf("just test", root)).sort(), [
      "composer.json#style",
      "composer.json#test",
      "justfile#build",
      "justfile#test",
      "mise.toml#unit",
    ]);
  }));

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
