/**
 * A bundler keeps a module whole, so a hook would compile all of a library or helper file for the two functions that
 * it calls. This cuts each module into pieces, one for every chunk that needs some of its declarations.
 */
import type { Bundle } from "./bundle.ts";
import type { Declaration, Module } from "./declarations.ts";
import type { Exports, Layout } from "./layout.ts";

export interface Piece {
  text: string;
  /** The chunks that need it, as `+one+other`, if a tier reaches it. */
  home?: string;
}

/** A top-level name. One from outside the bundle has no declaration. */
interface Binding {
  file: string;
  name: string;
  declaration?: Declaration;
}

/** A declaration, or the name of a file for the object that `import()` gives. */
type Part = Declaration | string;

/** The pieces by the name that they are imported under: `<file>?<home>`, or `<file>` for its exports. */
export function regroup(bundle: Bundle, layout: Layout): (id: string) => Piece {
  const homes = homesOf(bundle, layout);
  const idOf = ({ file, declaration }: Omit<Binding, "name">) =>
    declaration ? `${file}?${homes.get(declaration) ?? ""}` : file;
  const link = (keyword: string, binding: Binding, as: string) =>
    `${keyword} ${binding.name === "*" ? `* as ${as}` : `{${binding.name} as ${as}}`} from "${idOf(binding)}";`;

  return (id) => {
    const [file = "", home] = id.split("?");
    const { declarations, exports } = moduleAt(bundle, file);
    if (home === undefined) {
      const lines = exports.size
        ? [...exports].map(([name, local]) => link("export", bindingOf(bundle, file, local), name))
        : declarations.map((declaration) => `import "${idOf({ file, declaration })}";`);
      return { text: lines.join(""), home: homes.get(file) };
    }
    const own = declarations.filter((declaration) => idOf({ file, declaration }) === id);
    const names = own.flatMap(({ names }) => names);
    const needed = new Set(own.flatMap(({ uses }) => uses)).difference(new Set(names));
    const imports = [...needed].map((name) => link("import", bindingOf(bundle, file, name), name));
    return {
      text: [...imports, ...own.map(({ text }) => text), `export {${names}};`].join(""),
      home: home || undefined,
    };
  };
}

function homesOf(bundle: Bundle, { eager, lazy, rare }: Layout): Map<Part, string> {
  const homes = new Map<Part, string>();
  const setAside = new Set(rare.flatMap((exports) => choose(bundle, exports)).map(({ declaration }) => declaration));
  const reach = ({ file, declaration }: Binding, found: Set<Part>) => {
    if (!declaration || found.has(declaration) || homes.has(declaration)) return;
    found.add(declaration);
    for (const binding of declaration.uses.map((name) => bindingOf(bundle, file, name))) {
      if (!setAside.has(binding.declaration)) reach(binding, found);
    }
  };
  for (const tier of [...eager, ...lazy]) {
    const reached = Object.entries(tier).map(([chunk, all]) => {
      const found = new Set<Part>(all.flatMap((exports) => bundle.files.get(exports) ?? []));
      for (const binding of all.flatMap((exports) => choose(bundle, exports))) reach(binding, found);
      return { chunk, parts: [...found].filter((part) => !homes.has(part)) };
    });
    for (const { chunk, parts } of reached) {
      for (const part of parts) homes.set(part, `${homes.get(part) ?? ""}+${chunk}`);
    }
  }
  return homes;
}

function choose(bundle: Bundle, wanted: Exports): Binding[] {
  const [module = "", ...names] = wanted.split(" ");
  const file = bundle.files.get(module) ?? module;
  const { exports } = moduleAt(bundle, file);
  return (names.length ? names : [...exports.keys()]).map((name) => {
    const local = exports.get(name);
    if (!local) throw new Error(`A layout lists ${name}, which ${module} does not export.`);
    return bindingOf(bundle, file, local);
  });
}

function bindingOf(bundle: Bundle, file: string, name: string): Binding {
  const { imports, declarations } = moduleAt(bundle, file);
  const imported = imports.get(name);
  if (!imported) return { file, name, declaration: declarations.find(({ names }) => names.includes(name)) };
  if (!bundle.modules.has(imported.from)) return { file: imported.from, name: imported.name };
  return bindingOf(bundle, imported.from, moduleAt(bundle, imported.from).exports.get(imported.name)!);
}

function moduleAt({ modules }: Bundle, file: string): Module {
  const read = modules.get(file);
  if (!read) throw new Error(`${file} is not in the bundle.`);
  return read();
}
