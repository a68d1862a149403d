import ignore from "ignore";
import { denoTasks, packageJson } from "../manifests.ts";
import { scriptsOf } from "../scripts.ts";
import type { Commands, Ecosystem } from "./ecosystem.ts";
import type { TreeFolder } from "./folder.ts";

const CODE = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"];
const TYPE_SCRIPTS = ["typecheck", "type-check", "check-types"];
const ONE_RUN_SCRIPTS = ["test:ci", "test-ci", "ci:test", "test:run", "test:once"];
const READ_ONLY_LINT_SCRIPTS = ["lint", "lint:check", "lint-check", "lint:ci"];

const WATCHES = /\s--watch(?:All)?(?![\w-]|[= ]false)|\b(?:nodemon|vitest (?:watch|dev)|tsc-watch)\b/;
/** These wait for changes unless they are told not to. Some take `CI=true` as being told. */
const WATCHES_BY_DEFAULT = /\b(?:(?:ng|react-scripts|craco) test|karma start|vitest(?!.*\brun\b))\b/;
const REWRITES = /\s--(?:fix|write|apply(?:-unsafe)?)(?![\w-]|=false)/;
const ENTERS_PACKAGES = /\b(?:turbo|lerna|workspaces?)\b|\s(?:--filter|--recursive|-[rwF]|-ws)\b/;
/** A linter's call with nothing else in it, so that it means the same outside its script. */
const PLAIN_LINTER = /^(?:eslint|tslint|stylelint|oxlint|biome|standard|xo|next lint|ng lint) [^;&|$`]*$/;

interface Manager {
  name: string;
  lockfiles: string[];
  /** Starts a program of the project's dependencies, and downloads none. */
  exec: string;
  /** Runs `test` in each package of a workspace that has that script. */
  testAll: string;
}

const NPM: Manager = {
  name: "npm",
  lockfiles: ["package-lock.json"],
  exec: "npx --no-install",
  testAll: "npm test --workspaces --if-present",
};

const MANAGERS: Manager[] = [
  { name: "pnpm", lockfiles: ["pnpm-lock.yaml"], exec: "pnpm exec", testAll: "pnpm -r --no-bail test" },
  // The command of Yarn 1 fails at a package that lacks the script, and npm reads the same workspaces.
  { name: "yarn", lockfiles: ["yarn.lock"], exec: "yarn", testAll: NPM.testAll },
  { name: "bun", lockfiles: ["bun.lock", "bun.lockb"], exec: "bun run", testAll: "bun run --filter '*' test" },
  NPM,
];

export const deno: Ecosystem = {
  name: "deno",
  manifests: /^deno\.jsonc?$/,
  code: CODE,
  checks(folder) {
    const tasks = denoTasks(folder.absolute) ?? new Map<string, string>();
    const task = (name: string) => tasks.has(name) && `deno task ${name}`;
    const test = oneRunScript(folder, "deno task", tasks);
    const others = [...TYPE_SCRIPTS, "lint", "check"].filter((name) => !rewrites(folder, `deno task ${name}`));
    return {
      test: test ? task(test) : !folder.has("package.json") && "deno test",
      ...Object.fromEntries(others.map((name) => [name, task(name)])),
    };
  },
  includes: (outer) => /"workspace"\s*:/.test(outer.text("deno.json", "deno.jsonc")),
};

export const node: Ecosystem = {
  name: "node",
  manifests: /^(?:package|tsconfig)\.json$/,
  code: CODE,
  checks(folder): Commands {
    const scripts = packageJson(folder.absolute)?.scripts;
    if (!scripts) return {};
    const manager = managerOf(folder);
    const types = TYPE_SCRIPTS.filter((name) => scripts.has(name)).map((name) => [name, run(manager, name)]);
    return {
      test: testCommand(folder, manager, scripts),
      ...Object.fromEntries(types),
      lint: lintCommand(folder, manager, scripts),
    };
  },
  includes: (outer, inner) => outer.has("nx.json") || isMember(outer, inner),
};

/** A package of a workspace has its lockfile at the workspace's top. */
function managerOf(folder: TreeFolder): Manager {
  for (const above of folder.lineage()) {
    const named = packageJson(above.absolute)?.manager;
    const manager = MANAGERS.find(({ name, lockfiles }) => named ? name === named : above.has(...lockfiles));
    if (manager) return manager;
  }
  return NPM;
}

function run({ name: manager }: Manager, script: string): string {
  // `bun test` is Bun's own runner, not the script.
  return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
}

function testCommand(folder: TreeFolder, manager: Manager, scripts: Map<string, string>): string | undefined {
  if (needsAllNxProjects(folder, scripts.get("test") ?? "nx")) return `${manager.exec} nx run-many --target=test --all`;
  const script = oneRunScript(folder, "npm run", scripts);
  if (!script && !hasTestedMember(folder)) return undefined;
  if (!script) return folder.has(".yarnrc.yml") ? "yarn workspaces foreach --all run test" : manager.testAll;
  const separator = manager === NPM ? " --" : "";
  const isAngularWatcher = /^ng test(?!.*(?:watch|[;&|]))/.test(scripts.get(script) ?? "");
  return run(manager, script) + (isAngularWatcher ? `${separator} --watch=false` : "");
}

/** `nx test` runs one project, and `nx affected` those that differ from a branch. */
function needsAllNxProjects(folder: TreeFolder, script: string): boolean {
  return folder.has("nx.json") && /\b(?:nx|ng)\b/.test(script) && !script.includes("run-many");
}

/** `test`, unless it is missing or a watcher and another script runs the tests once. */
function oneRunScript(folder: TreeFolder, runner: string, scripts: Map<string, string>): string | undefined {
  const text = (name: string) => textRunBy(folder, `${runner} ${name}`);
  const hasTest = scripts.has("test") && !scripts.get("test")?.includes("no test specified");
  if (hasTest && !WATCHES.test(text("test")) && !WATCHES_BY_DEFAULT.test(text("test"))) return "test";
  const oneRun = ONE_RUN_SCRIPTS.find((name) => scripts.has(name) && !WATCHES.test(text(name)));
  if (oneRun) return oneRun;
  return hasTest ? "test" : ["test:unit", "tests"].find((name) => scripts.has(name));
}

/** A lint that mends what it finds changes the source that it is to vouch for. */
function lintCommand(folder: TreeFolder, manager: Manager, scripts: Map<string, string>): string | undefined {
  const lint = scripts.get("lint") ?? "";
  if (needsAllNxProjects(folder, lint)) return `${manager.exec} nx run-many --target=lint --all`;
  const readOnly = READ_ONLY_LINT_SCRIPTS.find((name) => scripts.has(name) && !rewrites(folder, `npm run ${name}`));
  if (readOnly) return run(manager, readOnly);
  return PLAIN_LINTER.test(lint) ? `${manager.exec} ${lint.replace(new RegExp(REWRITES, "g"), "")}` : undefined;
}

function rewrites(folder: TreeFolder, command: string): boolean {
  const text = textRunBy(folder, command);
  const ofMembers = ENTERS_PACKAGES.test(text) ? membersOf(folder).map((member) => textRunBy(member, command)) : [];
  return REWRITES.test([text, ...ofMembers].join("\n"));
}

function textRunBy(folder: TreeFolder, command: string): string {
  return Object.values(scriptsOf(command, folder.absolute)).join("\n");
}

function workspacePatterns(folder: TreeFolder): string[] {
  const listed = /^packages:((?:\s*\n\s*-.*)+|\s*\[[^\]]*)/m.exec(folder.text("pnpm-workspace.yaml"))?.[1] ?? "";
  const ofPnpm = listed.match(/[!\w.*@][\w./*@-]*/g) ?? [];
  const patterns = [...packageJson(folder.absolute)?.workspaces ?? [], ...ofPnpm];
  return patterns.map((pattern) => pattern.replace(/^(!?)(?:\.\/)?/, "$1/"));
}

function isMember(outer: TreeFolder, inner: TreeFolder): boolean {
  return ignore({ allowRelativePaths: true }).add(workspacePatterns(outer)).ignores(`${outer.pathTo(inner)}/`);
}

function membersOf(workspace: TreeFolder): TreeFolder[] {
  if (!workspacePatterns(workspace).length) return [];
  const candidates = workspace.subfolders().flatMap((folder) => [folder, ...folder.subfolders()]);
  return candidates.filter((folder) => folder.has("package.json") && isMember(workspace, folder));
}

function hasTestedMember(workspace: TreeFolder): boolean {
  return membersOf(workspace).some((member) => packageJson(member.absolute)?.scripts.has("test"));
}
