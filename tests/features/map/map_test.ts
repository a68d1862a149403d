import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { statOf } from "../../../lib/base/files.ts";
import { inWorld, type World } from "../../support/world.ts";

const many = (count: number, file: (n: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

const SHOP = {
  "src/a_lonely.ts": 'import { niche } from "./niche.ts";\nexport function lonely() { niche(); }',
  "src/niche.ts": "export function niche() {}\nexport function path() {}",
  "src/z_hub.ts": "export function hub(n: number): number { return n; }",
  ...many(
    12,
    (n) => [`src/user${n}.ts`, `import { hub } from "./z_hub.ts";\nexport const user${n} = (path) => hub(path);`],
  ),
};

async function namesIn(world: World, ...args: string[]): Promise<string[]> {
  const { files } = (await world.belay(["map", "--json", ...args])).json as {
    files: { definitions: { name: string }[] }[];
  };
  return files.flatMap(({ definitions }) => definitions.map(({ name }) => name));
}

Deno.test("the most used definition comes first, and a local variable is no use", () =>
  inWorld(SHOP, async (world) => {
    assertMatch((await world.belay(["map"])).stdout, /^src\/z_hub.ts\n +1 export function hub\(n: number\): number\n/);
    assertEquals(await namesIn(world, "--budget", "32"), ["hub", "niche"]);
    assertMatch((await world.belay(["map"], { cwd: "src" })).stdout, /^z_hub.ts\n/);
  }));

Deno.test("uses are found in every language", () =>
  inWorld({
    "py/z.py": "def spare(): pass\ndef hub(): pass",
    "py/a.py": "from .z import hub\ndef main(): hub()",
    "go/z/z.go": "package z\nfunc Spare() {}\nfunc Hub() {}\n",
    "go/a.go": 'package a\nimport "shop/z"\nfunc Main() { z.Hub() }\n',
    "rs/z.rs": "pub fn spare() {}\npub fn hub() {}",
    "rs/a.rs": "pub fn main() { crate::z::hub(); }",
    "java/Z.java": "class Spare {}\nclass Hub {}",
    "java/A.java": "class Main { Hub used; }",
    "js/z.js": "function spare() {}\nfunction hub() {}\nmodule.exports = { spare, hub };",
    "js/a.js": 'const { hub } = require("./z");\nfunction main() { hub(); }',
  }, async (world) => {
    for (const folder of ["py", "go", "rs", "java", "js"]) {
      assertMatch((await namesIn(world, folder, "--budget", "10")).join(), /^hub$/i, folder);
    }
  }));

Deno.test("the map fits its budget", () =>
  inWorld(SHOP, async (world) => {
    for (const budget of [20, 100, 200]) {
      const { stdout } = await world.belay(["map", `--budget=${budget}`]);
      assert(stdout.length <= budget * 3.5 && stdout.length > budget * 2, `${budget}: ${stdout.length}`);
    }
  }));

Deno.test("a focus puts its file first, then what that uses", () =>
  inWorld(SHOP, async (world) => {
    assertEquals((await namesIn(world, "--focus", "src/a_lonely.ts")).slice(0, 2), ["lonely", "niche"]);
  }));

Deno.test("ignored files, dependencies, links and what is no workspace are left out", () =>
  inWorld(
    { ".gitignore": "\ufeffout/\r\n*.gen.ts\r\n", "src/.gitignore": "!kept.gen.ts\n/local.ts" },
    async (world) => {
      const paths = [
        "out/a.ts",
        "a.gen.ts",
        "src/local.ts",
        "src/b.gen.ts",
        "node_modules/p/a.js",
        "a.min.js",
        "mine.ts",
      ]
        .concat("workspaces/instructions/a.ts", "workspaces/_old/a.ts");
      world.write({
        ...Object.fromEntries(paths.map((path) => [path, "function hidden() {}"])),
        ".git/info/exclude": "mine.ts",
        "src/kept.gen.ts": "function kept() {}",
        "workspaces/shop/_a/a.ts": "function shop() {}",
      });
      Deno.symlinkSync(".", `${world.project}/loop`);
      assertEquals((await namesIn(world)).sort(), ["kept", "shop"]);
      assertEquals(await namesIn(world, "src"), ["kept"]);
    },
  ));

Deno.test("only changed files are parsed again, and a damaged cache is rebuilt", () =>
  inWorld(SHOP, async (world) => {
    const parsed = async () => (await world.belay(["map", "--json"])).json.parsed;
    assertEquals([await parsed(), await parsed()], [15, 0]);
    world.write({ "src/niche.ts": "export function renamed() {}" });
    assertEquals(await parsed(), 1);
    assert((await namesIn(world)).includes("renamed"));
    const maps = `${world.home}/.local/state/belay/maps`;
    for (const { name } of Deno.readDirSync(maps)) Deno.writeTextFileSync(`${maps}/${name}`, "{");
    assertEquals([await parsed(), await parsed()], [15, 0]);
    assertEquals(statOf(`${world.project}/.belay`), undefined);
  }));

Deno.test("where the home store cannot be written, the cache is the project's", () =>
  inWorld(SHOP, async (world) => {
    const env = { XDG_STATE_HOME: `${world.project}/src/niche.ts` };
    const parsed = async () => (await world.belay(["map", "--json"], { env })).json.parsed;
    assertEquals([await parsed(), await parsed()], [15, 0]);
  }));

Deno.test("a wrong call names its cause", () =>
  inWorld(SHOP, async (world) => {
    const calls: [string[], number, string][] = [
      [["--budget", "many"], 2, "whole number"],
      [["--budget", "0"], 2, "above 0"],
      [["absent"], 1, "does not exist"],
      [["src/niche.ts"], 1, "is a file"],
      [["--focus", "absent.ts"], 1, "names no source file"],
    ];
    for (const [args, code, cause] of calls) {
      const result = await world.belay(["map", ...args]);
      assertEquals(result.code, code);
      assertStringIncludes(result.stderr, cause);
    }
  }));

Deno.test("session start mentions the map from 40 source files on, and leaves no trace", () =>
  inWorld({ ...many(39, (n) => [`src/f${n}.py`, ""]), ".gitignore": "out/", "README.md": "" }, async (world) => {
    const greeting = async () => (await world.agent().hook("session-start", { source: "startup" })).context ?? "";
    world.write({ "out/built.js": "" });
    assertNotMatch(await greeting(), /belay map/);
    world.write({ "main.go": "" });
    assertMatch(await greeting(), /`belay map`/);
    assertEquals(statOf(`${world.project}/.belay`), undefined);
  }));
