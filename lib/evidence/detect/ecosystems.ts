/** One entry for each kind of project. Where two in a folder have a check of one name, the earlier keeps the name. */
import { shellWord } from "../../base/text.ts";
import { composerScripts, justRecipes, makeTargets, miseTasks } from "../manifests.ts";
import type { Commands, Ecosystem } from "./ecosystem.ts";
import type { TreeFolder } from "./folder.ts";
import { deno, node } from "./javascript.ts";
import { python } from "./python.ts";

const JVM_CODE = [".java", ".kt", ".scala", ".groovy"];
const SOLUTION = /\.slnx?$/;
const DOTNET_PROJECT = /\.(?:cs|fs|vb)proj$/;
const MISE_TASK_FOLDERS = ["mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks"];

const isCargoWorkspace = (folder: TreeFolder) => /^\s*\[workspace[\].]/m.test(folder.text("Cargo.toml"));

const cargo: Ecosystem = {
  name: "cargo",
  manifests: /^Cargo\.toml$/,
  code: [".rs"],
  // Left alone, Cargo tests only the root package or the default members, and stops at the first target that fails.
  checks: (folder) => ({ test: `cargo test ${isCargoWorkspace(folder) ? "--workspace " : ""}--no-fail-fast` }),
  includes: (outer, inner) => isCargoWorkspace(outer) && !isCargoWorkspace(inner),
};

/** `./...` stops at the next module, so each one has its own check. */
const go: Ecosystem = { name: "go", manifests: /^go\.mod$/, code: [".go"], checks: () => ({ test: "go test ./..." }) };

const maven: Ecosystem = {
  name: "maven",
  manifests: /^pom\.xml$/,
  code: JVM_CODE,
  checks: (folder) => ({ test: `${folder.wrapper("mvnw") ?? "mvn"} test --batch-mode --fail-at-end` }),
  report: "**/target/surefire-reports/TEST-*.xml",
  includes: (outer) => outer.text("pom.xml").includes("<module>"),
};

/** It has no `report`, as Gradle writes none for the tests that it finds up to date. */
const gradle: Ecosystem = {
  name: "gradle",
  manifests: /^(?:build|settings)\.gradle(?:\.kts)?$/,
  code: JVM_CODE,
  checks(folder) {
    // Kotlin Multiplatform has no `test` task.
    const task = /multiplatform/i.test(folder.text("build.gradle", "build.gradle.kts")) ? "check" : "test";
    // An app for React Native or Flutter keeps its Android shell there, which needs the SDK and has no tests.
    const isAppShell = /(?:^|\/)android(?:\/|$)/.test(folder.path) &&
      folder.lineage().slice(1).some((above) => above.has("package.json", "pubspec.yaml"));
    return { test: !isAppShell && `${folder.wrapper("gradlew") ?? "gradle"} ${task} --continue` };
  },
  includes: (_outer, inner) => !inner.has("gradlew"),
  yieldsTo: ["maven"],
};

const dotnet: Ecosystem = {
  name: "dotnet",
  manifests: /\.(?:slnx?|(?:cs|fs|vb)proj)$/,
  code: [".cs", ".fs", ".vb"],
  checks(folder) {
    const [solutions, projects] = [folder.named(SOLUTION), folder.named(DOTNET_PROJECT)];
    const isTestProject = (name: string) => /Test\.Sdk|MSTest|xunit|NUnit|TUnit/i.test(folder.text(name));
    const [largest] = solutions.sort((left, right) => folder.text(right).length - folder.text(left).length);
    const target = largest ?? projects.find(isTestProject);
    if (!target) return {};
    // It refuses to choose among several files, and its newer runner takes the choice as an option.
    if (solutions.length + projects.length === 1) return { test: "dotnet test" };
    const takesOption = folder.lineage().some((above) => above.text("global.json").includes("Testing.Platform"));
    const option = largest ? "--solution " : "--project ";
    return { test: `dotnet test ${takesOption ? option : ""}${shellWord(target)}` };
  },
  includes: (outer) => outer.named(SOLUTION).length > 0,
};

const ruby: Ecosystem = {
  name: "ruby",
  manifests: /^Gemfile$|\.gemspec$/,
  code: [".rb"],
  checks(folder) {
    const bundle = folder.has("Gemfile") ? "bundle exec " : "";
    const gems = folder.text(...folder.named(ruby.manifests));
    const rspec = (folder.has(".rspec") || (folder.has("spec") && gems.includes("rspec"))) && `${bundle}rspec`;
    const rails = folder.has("bin/rails") && folder.has("test") && "bin/rails test";
    const rake = /TestTask|task\W+test\b/.test(folder.text("Rakefile")) && `${bundle}rake test`;
    return {
      test: rspec || rails || rake,
      lint: folder.has(".rubocop.yml") && gems.includes("rubocop") && `${bundle}rubocop`,
    };
  },
};

const php: Ecosystem = {
  name: "php",
  manifests: /^composer\.json$/,
  code: [".php"],
  checks(folder) {
    const script = composerScripts(folder.absolute).has("test") && "composer test";
    const runner = folder.text("composer.json").includes("pestphp") ? "vendor/bin/pest" : "vendor/bin/phpunit";
    const hasSuite = folder.has("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml");
    return { test: script || (hasSuite && (folder.has("artisan") ? "php artisan test" : runner)) };
  },
};

const elixir: Ecosystem = {
  name: "elixir",
  manifests: /^mix\.exs$/,
  code: [".ex", ".exs"],
  checks: () => ({ test: "mix test" }),
  includes: (outer) => outer.text("mix.exs").includes("apps_path"),
};

const swift: Ecosystem = {
  name: "swift",
  manifests: /^Package\.swift$/,
  code: [".swift"],
  checks: (folder) => ({ test: folder.text("Package.swift").includes(".testTarget") && "swift test" }),
};

const cmake: Ecosystem = {
  name: "cmake",
  manifests: /^CMakeLists\.txt$/,
  checks(folder) {
    const text = folder.text("CMakeLists.txt");
    const hasTests = /^\s*project\s*\(/im.test(text) && /enable_testing\s*\(|include\s*\(\s*CTest\b/i.test(text);
    // CTest builds nothing, so by itself it would test the last build.
    const build = "cmake -S . -B build && cmake --build build";
    return { test: hasTests && `${build} && ctest --test-dir build --output-on-failure --no-tests=error` };
  },
  includes: () => true,
  yieldsTo: ["swift"],
};

function firstTask(runner: string, isDefined: (name: string) => boolean): Commands {
  const name = ["test", "check"].find(isDefined);
  return name ? { [name]: `${runner} ${name}` } : {};
}

const just: Ecosystem = {
  name: "just",
  manifests: /^\.?justfile$/i,
  checks: (folder) => firstTask("just", (name) => justRecipes(folder.absolute).has(name)),
  isTaskRunner: true,
};

const mise: Ecosystem = {
  name: "mise",
  manifests: /^\.?mise\.toml$/,
  checks(folder) {
    const isFileTask = (name: string) => folder.has(...MISE_TASK_FOLDERS.map((tasks) => `${tasks}/${name}`));
    return firstTask("mise run", (name) => miseTasks(folder.absolute).has(name) || isFileTask(name));
  },
  isTaskRunner: true,
};

const make: Ecosystem = {
  name: "make",
  manifests: /^(?:GNUm|[mM])akefile$/,
  checks: (folder) => firstTask("make", (name) => makeTargets(folder.absolute).has(name)),
  isTaskRunner: true,
};

export const ECOSYSTEMS: readonly Ecosystem[] = [
  deno,
  node,
  cargo,
  go,
  python,
  maven,
  gradle,
  dotnet,
  ruby,
  php,
  elixir,
  swift,
  cmake,
  just,
  mise,
  make,
];
