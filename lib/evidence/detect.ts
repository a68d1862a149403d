import { join } from "@std/path/posix";
import { entriesOf, readText, statOf } from "../base/files.ts";
import { denoTasks, makeTargets, packageJson } from "./manifests.ts";

type Found = [name: string, command: string][];

const USUAL_SCRIPTS = ["test", "typecheck", "type-check", "lint"];
const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

/** The checks that a project's own files imply, by name. */
export function detectChecks(root: string): Record<string, string> {
  const found = Object.entries({ deno, node, cargo, go, python })
    .flatMap(([ecosystem, detect]) => detect(root).map(([name, command]) => ({ ecosystem, name, command })));
  // A Makefile usually wraps the tools above, so it counts only on its own.
  if (!found.length) return Object.fromEntries(make(root));
  const checks: Record<string, string> = {};
  for (const { ecosystem, name, command } of found) checks[name in checks ? `${ecosystem}-${name}` : name] = command;
  return checks;
}

const has = (root: string, name: string) => statOf(join(root, name)) !== undefined;

function deno(root: string): Found {
  const tasks = denoTasks(root);
  if (!tasks) return [];
  const named: Found = [...USUAL_SCRIPTS, "check"].filter((name) => tasks.has(name))
    .map((name) => [name, `deno task ${name}`]);
  return tasks.has("test") || has(root, "package.json") ? named : [["test", "deno test"], ...named];
}

function node(root: string): Found {
  const manifest = packageJson(root);
  if (!manifest) return [];
  const manager = manifest.manager ?? Object.entries(LOCKFILES).find(([file]) => has(root, file))?.[1] ?? "npm";
  return USUAL_SCRIPTS
    .filter((name) => manifest.scripts.has(name) && !manifest.scripts.get(name)?.includes("no test specified"))
    // `bun test` is Bun's own runner, not the script.
    .map((name) => [name, name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`]);
}

function cargo(root: string): Found {
  // Cargo would stop at the first target that fails, so an old failure could hide a new one.
  return has(root, "Cargo.toml") ? [["test", "cargo test --no-fail-fast"]] : [];
}

function go(root: string): Found {
  return has(root, "go.mod") ? [["test", "go test ./..."]] : [];
}

function python(root: string): Found {
  const isTest = ({ name }: Deno.DirEntry) => /^(?:test_.*|.*_test|conftest)\.py$/.test(name);
  const usesPytest = has(root, "pytest.ini") ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((name) => readText(join(root, name))?.includes("pytest")) ||
    [".", "tests", "test"].some((folder) => entriesOf(join(root, folder)).some(isTest));
  if (!usesPytest) return [];
  if (has(root, "uv.lock")) return [["test", "uv run pytest"]];
  if (has(root, "poetry.lock")) return [["test", "poetry run pytest"]];
  return [["test", `${has(root, ".venv/bin/python") ? ".venv/bin/python" : "python3"} -m pytest`]];
}

function make(root: string): Found {
  const target = ["test", "check"].find((name) => makeTargets(root).has(name));
  return target ? [[target, `make ${target}`]] : [];
}
