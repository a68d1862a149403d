import type { Ecosystem } from "./ecosystem.ts";
import type { TreeFolder } from "./folder.ts";

const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini"];
const TEST_FILE = /^(?:test_.*|.*_test|conftest)\.py$/;
const REQUIREMENTS = /^(?:.*requirements.*\.txt|Pipfile)$/;
const LOCKFILES = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv" };

export const python: Ecosystem = {
  name: "python",
  manifests:
    /^(?:pyproject\.toml|setup\.(?:py|cfg)|(?:tox|pytest|mypy)\.ini|\.?ruff\.toml|manage\.py|requirements.*\.txt|Pipfile)$/,
  // Many small projects have no manifest.
  isProjectWithoutManifest: hasTestFiles,
  code: [".py", ".pyi"],
  checks(folder) {
    const { interpreter, module, program } = environmentOf(folder);
    const settings = folder.text(...SETTINGS);
    const isDjango = /django/i.test(folder.text("manage.py"));
    const namesPytest = folder.has("pytest.ini", "pytest.toml", "conftest.py") ||
      (settings + folder.text(...folder.named(REQUIREMENTS))).includes("pytest");
    const hasRuff = folder.has("ruff.toml", ".ruff.toml") || /^\s*\[tool\.ruff\b/m.test(settings);
    const hasMypy = folder.has("mypy.ini", ".mypy.ini") || /^\s*\[+(?:tool\.)?mypy\b/m.test(settings);
    const pytest = (namesPytest || [folder, ...packagesOf(folder)].some(hasTestFiles)) && module("pytest");
    return {
      test: isDjango && !namesPytest ? `${interpreter} manage.py test --noinput` : pytest,
      // The settings can switch fixing on.
      lint: hasRuff && `${program("ruff")} check --no-fix .`,
      typecheck: hasMypy && `${module("mypy")} ${mypyTarget(folder)}`.trim(),
    };
  },
  includes: (_outer, inner) => !inner.has("pyproject.toml", "setup.py", "manage.py", "pytest.ini"),
};

function packagesOf(folder: TreeFolder): TreeFolder[] {
  const hasPackageName = (inner: TreeFolder) =>
    /^(?!(?:tests?|docs?|examples?|scripts)$)[\w/]+$/.test(folder.pathTo(inner));
  const candidates = [...folder.subfolders(), ...folder.child("src").subfolders()];
  return candidates.filter((inner) => hasPackageName(inner) && inner.has("__init__.py"));
}

function hasTestFiles(folder: TreeFolder): boolean {
  return [folder, folder.child("tests"), folder.child("test")].some((place) => place.named(TEST_FILE).length > 0);
}

/** How to start the project's Python, a module of it, and a program that may be installed without it. */
function environmentOf(folder: TreeFolder) {
  // The members of a uv workspace share the lockfile at its top.
  const isInUvWorkspace = folder.lineage().some((above) =>
    above.text("pyproject.toml").includes("[tool.uv.workspace]")
  );
  const manager = isInUvWorkspace ? "uv" : Object.entries(LOCKFILES).find(([file]) => folder.has(file))?.[1];
  if (manager) {
    const run = (name: string) => `${manager} run ${name}`;
    return { interpreter: run("python"), module: run, program: run };
  }
  const places = folder.lineage().flatMap((_, depth) => [".venv", "venv"].map((name) => "../".repeat(depth) + name));
  const installed = (name: string) => places.map((place) => `${place}/bin/${name}`).find((path) => folder.has(path));
  const interpreter = installed("python") ?? "python3";
  return {
    interpreter,
    module: (name: string) => `${interpreter} -m ${name}`,
    program: (name: string) => installed(name) ?? name,
  };
}

/** mypy needs to be told what to check, unless its settings say so. Tests and scripts are seldom held to it. */
function mypyTarget(folder: TreeFolder): string {
  const text = folder.text("mypy.ini", ".mypy.ini", ...SETTINGS);
  const sections = text.split(/^\s*(?=\[+[\w.:*-]+\]+\s*$)/m).filter((section) => /^\[(?:tool\.)?mypy\]/.test(section));
  if (sections.some((section) => /^\s*(?:files|packages|modules)\s*=/m.test(section))) return "";
  if (folder.has("src")) return "src";
  return packagesOf(folder).map((inner) => folder.pathTo(inner)).join(" ") || ".";
}
