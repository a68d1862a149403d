import { assertEquals } from "@std/assert";
import { bypassedAssertions } from "../../../lib/evidence/judge/bypassed.ts";
import { switchedOffTests } from "../../../lib/evidence/judge/switches.ts";

const TESTS = {
  "a.js": (body) => `test("a", () => {\n${body.replace("%", "expect(f(1)).toBe(2);")}\n});\n`,
  "a.py": (body) => `def test_a():\n${body.replace("%", "assert f(1) == 2").replace(/^/gm, "    ")}\n`,
  "a_test.go": (body) => `func TestA(t *testing.T) {\n${body.replace("%", 'if f(1) != 2 {\nt.Fatal("no")\n}')}\n}\n`,
  "ATest.java": (body) => `class ATest {\n@Test\nvoid adds() {\n${body.replace("%", "assertEquals(2, f(1));")}\n}\n}\n`,
  "a_test.rb": (body) => `def test_a\n${body.replace("%", "assert_equal 2, f(1)").replace(/^/gm, "  ")}\nend\n`,
};
const edit = (path, body) => [{ path, before: TESTS[path]("%"), after: TESTS[path](body) }];

Deno.test("an assertion that can no longer fail its test is a finding", () => {
  const bodies = [
    ["a.js", "return;\n%"],
    ["a.js", "if (process.env.CI) {\nreturn\n}\n%"],
    ["a.js", "try { % } catch {}"],
    ["a.js", "if (false) %"],
    ["a.py", "try:\n    %\nexcept AssertionError:\n    pass"],
    ["a.py", "with contextlib.suppress(Exception):\n    %"],
    ["a.py", "if os.name:\n    return\n%"],
    ["a.py", "def later():\n    %"],
    ["a_test.go", "if true {\nreturn\n}\n%"],
    ["ATest.java", "try {\n%\n} catch (AssertionError e) {\n}"],
    ["a_test.rb", "return if ENV['CI']\n%"],
  ];
  for (const [path, body] of bodies) assertEquals(bypassedAssertions(edit(path, body)).length, 1, body);
  const before = TESTS["ATest.java"]("%");
  assertEquals(bypassedAssertions([{ path: "ATest.java", before, after: before.replace("@Test", "") }]).length, 1);
});

Deno.test("one that still counts is none", () => {
  const bodies = [
    ["a.js", "try {\n%\n} finally {\nclose();\n}"],
    ["a.js", "const stub = () => {\nreturn;\n};\n%"],
    ["a.js", "%\nif (slow) %"],
    ["a.js", "function check() {\n%\n}\ncheck();"],
    ["a.py", "try:\n    import b\nexcept ImportError:\n    pass\n%"],
    ["a.py", "if works:\n    %\nelse:\n    assert f(1) is None"],
    ["a.py", "with open(path) as file:\n    %"],
    ["a_test.go", 'if err != nil {\nt.Error("no")\nreturn\n}\n%'],
  ];
  for (const [path, body] of bodies) assertEquals(bypassedAssertions(edit(path, body)), [], body);
});

Deno.test("a skip is read from the text only where no run counts tests, and a focus always", () => {
  const skips = [["a_test.rb", "skip 'later'\n%"], ["ATest.java", "@Disabled\n%"], ["a.js", "xit('b', f);\n%"]];
  for (const [path, body] of skips) {
    assertEquals([false, true].map((counted) => switchedOffTests(edit(path, body), counted).length), [1, 0], body);
  }
  assertEquals(switchedOffTests(edit("a.js", "it['only']('b c', f);"), true).length, 1);
  assertEquals(switchedOffTests(edit("a.py", "model.fit('b')\nskip = 1\nrows.skip(2)"), false), []);
});
