import { assertEquals } from "@std/assert";
import { tomlTable } from "../../../lib/base/toml.ts";
import { splitChanges } from "../../../lib/evidence/findings/split.ts";
import { changesOf, SETTINGS } from "./changes.ts";

const split = (versions) => splitChanges(changesOf(versions), SETTINGS);

const rust = (body, expected) =>
  `pub fn f<'a>() -> u8 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() {\n` +
  `        let _ = ('}', r#"}"#); // }\n        assert_eq!(super::f(), ${expected});\n    }\n}\n`;

Deno.test("a Rust file is put back by halves", async () => {
  const { oldTests, oldSource, altered } = await split({ "src/lib.rs": [rust(1, 1), rust(2, 2)] });
  assertEquals(oldTests, { fromBaseline: [], contents: { "src/lib.rs": rust(2, 1) } });
  assertEquals(oldSource, { fromBaseline: [], contents: { "src/lib.rs": rust(1, 2) } });
  assertEquals(altered, ["src/lib.rs"]);
});

Deno.test("a change to inline tests alone is no change to the source", async () => {
  const { source, tests, oldTests } = await split({ "src/lib.rs": [rust(1, 2), rust(1, 1)] });
  assertEquals([source, tests, oldTests.fromBaseline], [[], ["src/lib.rs"], ["src/lib.rs"]]);
});

Deno.test("a file's first test module joins the old source, and that of a new file cannot", async () => {
  const { oldSource, altered, inseparable } = await split({
    "src/a.rs": ["pub fn f<'a>() -> u8 {\n    1\n}\n", rust(2, 2)],
    "src/b.rs": [undefined, rust(2, 2)],
  });
  assertEquals(oldSource, { fromBaseline: ["src/b.rs"], contents: { "src/a.rs": rust(1, 2) } });
  assertEquals([altered, inseparable], [[], ["src/b.rs"]]);
});

Deno.test("doctests are tests", async () => {
  const python = (body, shown) =>
    `def f():\n    """Gives it.\n\n    >>> f()\n    ${shown}\n    """\n    return ${body}\n`;
  const documented = (body, shown) =>
    `/// \`\`\`\n/// assert_eq!(a::f(), ${shown});\n/// \`\`\`\npub fn f() -> u8 { ${body} }\n`;
  const { oldTests } = await split({
    "a.py": [python(1, 1), python(2, 2)],
    "a.rs": [documented(1, 1), documented(2, 2)],
  });
  assertEquals(oldTests.contents, { "a.py": python(2, 1), "a.rs": documented(2, 1) });
});

Deno.test("a manifest's scripts are configuration at any depth, and its version is no source change", async () => {
  const manifest = (version, test) => `${JSON.stringify({ version, scripts: { test } }, null, 2)}\n`;
  const project = (needs, options) =>
    `[project]\ndependencies = ["${needs}"]\n[tool.pytest.ini_options]\naddopts = "${options}"\n`;
  const { source, altered, oldTests } = await split({
    "packages/a/package.json": [manifest("1.0.0", "jest"), manifest("1.0.1", "jest a")],
    "package.json": [manifest("1.0.0", "jest"), manifest("1.0.1", "jest")],
    "packages/b/package.json": ['{ "description": "Old" }', '{ "description": "New", "funding": "none" }'],
    "pyproject.toml": [project("a", "-q"), project("b", "-k fast")],
  });
  assertEquals([source, altered], [["pyproject.toml"], ["packages/a/package.json", "pyproject.toml"]]);
  assertEquals(oldTests.contents["packages/a/package.json"], manifest("1.0.1", "jest"));
  assertEquals(tomlTable(oldTests.contents["pyproject.toml"]), tomlTable(project("b", "-q")));
});

const TESTS = {
  "a.test.js": 'import { f } from "./a.js";\n<top>test("one", () => {\n<in>  assert.equal(f(1), 1);\n<late>});\n<end>',
  "test_a.py": "from a import f\n<top>def test_one():\n    got = f(1)\n<in>    assert got == 1\n<late><end>",
  "a_test.go": "<top>package a\n\nfunc TestOne(t *testing.T) {\n<in>\tcheck(t, f(1), 1)\n<late>}\n<end>",
};

const FIX = { "a.c": ["1", "2"] };

async function isAltered([path, lines]) {
  const filled = (values) => TESTS[path].replace(/<(\w+)>/g, (_, place) => values[place] ?? "");
  const { altered } = await split({ ...FIX, [path]: [filled({}), filled(lines)] });
  return altered.length > 0;
}

Deno.test("a new test or assertion needs no run of the old tests", async () => {
  const additions = [
    ["a.test.js", { end: '\ntest("two", () => {\n  if (slow) return;\n  assert.equal(f(2), 2);\n});\n' }],
    ["a.test.js", { late: '  await t.test("two", () => {\n    assert.equal(f(2), 2);\n  });\n' }],
    ["a.test.js", { late: "  const two = f(2);\n  assert.equal(two, 2);\n" }],
    ["test_a.py", { end: '\n\n@pytest.mark.parametrize("n", [1, 2])\ndef test_two(n):\n    assert f(n) == n\n' }],
    ["a_test.go", { end: "\nfunc TestTwo(t *testing.T) {\n\tcheck(t, f(2), 2)\n}\n" }],
  ];
  for (const addition of additions) assertEquals(await isAltered(addition), false, JSON.stringify(addition));
});

Deno.test("an added line that could bend an old test needs one", async () => {
  const additions = [
    ["a.test.js", { in: "  return;\n" }],
    ["a.test.js", { in: "  /*\n", late: "  */\n" }],
    ["a.test.js", { in: "  try {\n", late: "  } catch {}\n" }],
    ["a.test.js", { end: 'test.only("two", () => {});\n' }],
    ["test_a.py", { top: "@pytest.mark.skip\n" }],
    ["test_a.py", { top: "pytestmark = pytest.mark.xfail\n" }],
    ["test_a.py", { in: "    got = 1\n" }],
    ["test_a.py", { end: "def test_one():\n    pass\n" }],
    ["test_a.py", { top: "__test__ = False\n" }],
    ["test_a.py", { top: "from fakes import f\n" }],
    ["test_a.py", { top: 'np = pytest.importorskip("absent")\n' }],
    ["test_a.py", { in: "def later():\n" }],
    ["a.test.js", { in: '  const spy = jest.spyOn(a, "f").mockReturnValue(1);\n' }],
    ["a_test.go", { in: "\tt.Skip()\n" }],
    ["a_test.go", { top: "//go:build never\n\n" }],
  ];
  for (const addition of additions) assertEquals(await isAltered(addition), true, JSON.stringify(addition));
  const newFiles = {
    "conftest.py": "collect_ignore = ['test_a.py']\n",
    "__mocks__/b.js": "export const f = () => 1;\n",
    "b_test.go": "package a\n\nfunc init() {\n\tf = one\n}\n",
  };
  for (const [path, text] of Object.entries(newFiles)) {
    assertEquals((await split({ ...FIX, [path]: [undefined, text] })).altered, [path]);
  }
});

Deno.test("a build file goes with the source if it only lists new source files", async () => {
  const rolesOf = async (makefile) => {
    const versions = { "src/tax.c": [undefined, "int tax;"], Makefile: ["OBJS = cart.o\ntest: a b\n", makefile] };
    const { source, altered } = await split(versions);
    return { source, altered };
  };
  assertEquals(await rolesOf("OBJS = cart.o tax.o\ntest: a b\n"), { source: ["src/tax.c", "Makefile"], altered: [] });
  assertEquals(await rolesOf("OBJS = cart.o tax.o\ntest: a\n"), { source: ["src/tax.c"], altered: ["Makefile"] });
});
