/** Holds the import graph to the layering. */
import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "@std/path/posix";
import config from "../deno.json" with { type: "json" };
import { REPOSITORY } from "../install/build/tools.ts";
import { HARNESS_NAMES } from "../lib/harness/names.ts";

const FEATURES = "audit continuity cycle goals guards jobs map notices recall report sessions subagents turn verify";

/** From the top down. A part may import only from later lines, so the parts on one line stay apart. */
const LAYERS = [
  "install",
  "hooks cli mod",
  FEATURES,
  "runtime evidence",
  "session shell",
  "model settings",
  "harness checkpoint",
  "tree",
  "state",
  "lock",
  "base",
  "std",
].map((line) => line.split(" "));

const IMPORT = /^(?:import|export) (type )?(?:[^;"]*? from )?"([^"]+)"|\bimport\("([^"]+)"\)/gm;

interface Import {
  from: string;
  /** A path in the repository, or a package's specifier. */
  to: string;
  kind: "static" | "dynamic" | "type";
}

const SOURCES = new Map(["hooks", "install", "lib"].flatMap(modulesIn).map((path) => [path, read(path)]));
const IMPORTS = [...SOURCES].flatMap(([path, source]) => importsOf(path, source));
const OWN_IMPORTS = IMPORTS.filter(({ to }) => SOURCES.has(to));

Deno.test("every part has a layer", () => {
  assertEquals([...new Set([...SOURCES.keys()].map(partOf))].sort(), LAYERS.flat().sort());
});

Deno.test("imports point down, so no feature imports another", () => {
  const layerOf = (path: string) => LAYERS.findIndex((parts) => parts.includes(partOf(path)));
  const crossing = OWN_IMPORTS.filter(({ from, to }) => partOf(from) !== partOf(to));
  assert(crossing.length > 0);
  assertEquals(crossing.filter(({ from, to }) => layerOf(to) <= layerOf(from)), []);
});

Deno.test("there is no import cycle, not even through types or lazy imports", () => {
  const graph = Map.groupBy(OWN_IMPORTS, ({ from }) => from);
  const needsItself = (path: string) => reachable(graph, (graph.get(path) ?? []).map(({ to }) => to)).has(path);
  assertEquals([...SOURCES.keys()].filter(needsItself), []);
});

Deno.test("no exported type's name has two meanings", () => {
  const names = [...SOURCES.values()].flatMap((source) =>
    source.match(/(?<=^export (?:interface|type|class) )\w+/gm) ?? []
  );
  assertEquals(names.filter((name, index) => names.indexOf(name) !== index), []);
});

Deno.test("no hook can reach a node: module", () => {
  const graph = Map.groupBy(IMPORTS.filter(({ kind }) => kind !== "type"), ({ from }) => from);
  const loaded = reachable(graph, modulesIn("hooks"));
  assert(loaded.has("lib/shell/analyse.ts"));
  assertEquals(IMPORTS.filter(({ from, to }) => loaded.has(from) && to.startsWith("node:")), []);
});

Deno.test("@std/toml only writes TOML", () => {
  const importers = IMPORTS.filter(({ to }) => to === "@std/toml").map(({ from }) => from);
  assertEquals(importers.filter((path) => !read(path).includes('import { stringify } from "@std/toml"')), []);
});

Deno.test("only lib/harness knows a harness's name, folder or variables", () => {
  const names = HARNESS_NAMES.join("|");
  // `.claude-flow` is the folder of another tool.
  const naming = new RegExp(
    `"(?:${names})"|["'\`/]\\.(?:${names})\\b(?!-flow)|harness/(?:${names})/|\\b(?:${names.toUpperCase()})_`,
  );
  const withoutComments = (source: string) => source.replace(/^\s*(?:\/\/|\/?\*).*$/gm, "");
  const others = [...SOURCES].filter(([path]) => partOf(path) !== "harness");
  assertEquals(others.filter(([, source]) => naming.test(withoutComments(source))).map(([path]) => path), []);
});

Deno.test("a harness's contract, history and setup are loaded on demand, and by no hook of a tool call", () => {
  const graph = Map.groupBy(IMPORTS.filter(({ kind }) => kind === "static"), ({ from }) => from);
  const loaded = reachable(graph, ["install/main.ts", "hooks/pre_tool_use.ts", "hooks/post_tool_use.ts"]);
  assert(loaded.has("lib/harness/harness.ts") && loaded.has("lib/harness/event.ts"));
  const onDemand = /^lib\/harness\/(?:\w+\/)?(?:contract|history|setup)\.ts$/;
  assertEquals([...loaded].filter((path) => onDemand.test(path)), []);
});

function modulesIn(folder: string): string[] {
  return [...Deno.readDirSync(join(REPOSITORY, folder))].flatMap(({ name, isDirectory }) =>
    isDirectory ? modulesIn(`${folder}/${name}`) : name.endsWith(".ts") ? [`${folder}/${name}`] : []
  );
}

function read(path: string): string {
  return Deno.readTextFileSync(join(REPOSITORY, path));
}

function importsOf(from: string, source: string): Import[] {
  const aliases: Record<string, string> = config.imports;
  return [...source.matchAll(IMPORT)].map(([, type, fixed, dynamic]) => {
    const specifier = fixed ?? dynamic ?? "";
    const to = specifier.startsWith(".") ? join(dirname(from), specifier) : aliases[specifier] ?? specifier;
    return { from, to: to.replace(/^\.\//, ""), kind: type ? "type" : dynamic ? "dynamic" : "static" };
  });
}

/** A folder or file directly in `lib/` or `lib/features/`, or another top-level folder. */
function partOf(path: string): string {
  return /^(?:lib\/(?:features\/)?)?(\w+)/.exec(path)?.[1] ?? path;
}

function reachable(graph: Map<string, Import[]>, starts: string[]): Set<string> {
  const found = new Set(starts);
  for (const path of found) for (const { to } of graph.get(path) ?? []) found.add(to);
  return found;
}
