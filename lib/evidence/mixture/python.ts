/** An editable install in an environment outside the tree leads back to the tree. Python is told to use the copy. */
import type { Relocation } from "./relocation.ts";

/** Python runs a module of this name as it starts, after the `.pth` files. */
const SITECUSTOMIZE = `
import importlib.machinery, importlib.util, os, sys

def moved(path):
    for root in ROOTS:
        if (path + "/").startswith(root + "/") and not path.startswith((sys.prefix + "/lib", sys.base_prefix + "/lib")):
            return COPY + path[len(root):]
    return path

class CopyFinder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(cls) + 1:]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is None:
                continue
            if not spec.origin or moved(spec.origin) == spec.origin:
                return spec
            if not os.path.exists(moved(spec.origin)):
                raise ModuleNotFoundError("No module named %r" % name, name=name)
            return importlib.util.spec_from_file_location(name, moved(spec.origin))

here = os.path.dirname(__file__)
sys.path[:] = [moved(entry) for entry in sys.path if entry != here]
sys.meta_path.insert(0, CopyFinder)

hidden = importlib.machinery.PathFinder.find_spec("sitecustomize")
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
`;

function startupFolder({ scratch }: Relocation): string {
  return `${scratch}/.python`;
}

/** Gives the variables that make Python import from the copy. `searchPath` is its `PYTHONPATH` so far. */
export function preparePython(relocation: Relocation, searchPath: string | undefined): Record<string, string> {
  const folder = startupFolder(relocation);
  const constants = `ROOTS = ${JSON.stringify(relocation.spellings)}\nCOPY = ${JSON.stringify(relocation.copy)}\n`;
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(`${folder}/sitecustomize.py`, constants + SITECUSTOMIZE);
  return {
    PYTHONPATH: searchPath ? `${folder}:${searchPath}` : folder,
    PYTHONDONTWRITEBYTECODE: "1",
    // `uv run` would install the copy into the shared environment.
    UV_NO_SYNC: "1",
  };
}

/** A command that sets `PYTHONPATH` itself must keep Belay's module on it. */
export function withPythonStartup(command: string, relocation: Relocation): string {
  return command.replace(/\bPYTHONPATH=/g, () => `PYTHONPATH=${startupFolder(relocation)}:`);
}

/** Whether a script or recipe sets `PYTHONPATH` anew, so that Python starts without Belay's module. */
export function dropsPythonStartup(script: string): boolean {
  return /\bPYTHONPATH=/.test(script) && !/\$[{(]?PYTHONPATH/.test(script);
}
