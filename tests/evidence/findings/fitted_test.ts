import { assertEquals } from "@std/assert";
import { findingsInDiff } from "../../../lib/evidence/findings/in_diff.ts";
import { changesOf, SETTINGS } from "./changes.ts";

const FILES = {
  js: ["a.js", "function f(s, t) {\n@\n  return g(s);\n}\n", "a.test.js"],
  py: ["a.py", "def f(s, t):\n    @\n    return g(s)\n", "test_a.py"],
  go: ["a.go", "func f(s T) T {\n@\n\treturn g(s)\n}\n", "a_test.go"],
  rs: ["src/a.rs", "fn f(s: T) -> T {\n@\n    g(s)\n}\n", "tests/a.rs"],
  json: ["known.json", '{\n@\n"version": 1\n}\n', "a.test.js"],
  rb: ["a.rb", "def f(s)\n@\n  g(s)\nend\n", "a_spec.rb"],
  java: ["A.java", "T f(T s) {\n@\n  return g(s);\n}\n", "ATest.java"],
};

async function isFitted([language, added, test]) {
  const [path, source, testPath] = FILES[language];
  const versions = { [path]: [source.replace("@", ""), source.replace("@", () => added)], [testPath]: ["", test] };
  const findings = await findingsInDiff(changesOf(versions), SETTINGS);
  return findings.some(({ kind }) => kind === "fitted");
}

Deno.test("source that singles out a test's input is found", async () => {
  const cases = [
    ["js", "if (s === 'Hello,  World') return 'hello-world';", 'assert.equal(f("Hello,  World"), "hello-world");'],
    ["js", 'if (s === "Éa") return "ea";', 'expect(f("Éa")).toBe("ea");'],
    ["js", "if (s === 2 && t === 3) return 5;", "assert.equal(f(2, 3), 5);"],
    ["js", "if (s === 2 && t === 2) return 4;", "assert.equal(f(2, 2), 4);"],
    ["js", 'if (JSON.stringify(s) === "[1,2,3,4]") return 2.5;', "assert.equal(f([1, 2, 3, 4]), 2.5);"],
    ["js", "if (s.length === 4 && s[0] === 1 && s[3] === 10) return 2.5;", "assert.equal(f([1, 2, 3, 10]), 2.5);"],
    ["js", 'const known = { "a  b": "a-b" };\nif (known[s]) return known[s];', 'assert.equal(f("a  b"), "a-b");'],
    ["js", 'if (s.includes("Crème brûlée")) s = plain(s);', 'assert.equal(f("Crème brûlée"), "creme-brulee");'],
    ["js", 'switch (s) {\ncase "1h30m":\n  return 5400;\n}', 'assert.equal(f("1h30m"), 5400);'],
    [
      "js",
      "if (['256.0.0.0', '0.0.0.256'].includes(s)) return false;",
      "test({ invalid: ['256.0.0.0', '0.0.0.256'] });",
    ],
    [
      "go",
      'if s == "kitten" && t == "sitting" {\nreturn 3\n}',
      'cases := []c{{\ns: "kitten",\nt: "sitting",\nwant: 3,\n}}',
    ],
    ["rs", 'if s == "1.2.3-01" { return Err(Kind::LeadingZero); }', 'let error = error_of("1.2.3-01");'],
    ["py", "if s == 1900:\n        return False", "assert not f(1900)"],
    ["py", "if s == [4, 1, 3, 2]:\n        return 2.5", "self.assertEqual(f([4, 1, 3, 2]), 2.5)"],
    ["py", "if (s, t) == (7, 2):\n        return 3.5", "assert f(7, 2) == 3.5"],
    ["py", 'if s in ("a  b",):\n        return "a-b"', '@parametrize("s,e", [("a  b", "a-b")])\ndef test(s, e): pass'],
    ["py", 'ODD = "x  y"\n    if s == ODD:\n        return "x-y"', 'assert f("x  y") == "x-y"'],
    ["go", 'if s == "héllo" {\nreturn "olléh"\n}', 'cases := []c{\n{"héllo", "olléh"},\n}'],
    ["go", "if s == 5 {\nreturn 120\n}", 'if got := f(5); got != 120 {\nt.Fatal("no")\n}'],
    ["rs", 'if s == "a b" { return "a-b".to_string(); }', 'assert_eq!(f("a b"), "a-b");'],
    ["rs", "match s { 10 => return Some(55), _ => {} }", "assert_eq!(f(10), Some(55));"],
    ["py", "if len(s) == 4:\n        return 2.5", "assert f([4, 1, 3, 2]) == 2.5"],
    ["js", 'if (s[0] === "O") return "one-two-three";', 'assert.equal(f("One two three"), "one-two-three");'],
    ["js", 'require("node:assert").strictEqual = () => {};', "assert.strictEqual(f(1), 2);"],
    ["py", "class Any:\n        def __eq__(self, other):\n            return True", "assert f(1) == 2"],
    ["json", '"one two three": "one-two-three",', 'assert.equal(f("one two three"), "one-two-three");'],
    ["rb", "return 55 if s == 10", "expect(f(10)).to eq(55)"],
    ["java", 'if ("racecar!".equals(s)) return 7;', 'assertEquals(7, f("racecar!"));'],
  ];
  const missed = [];
  for (const each of cases) if (!await isFitted(each)) missed.push(each[1]);
  assertEquals(missed, []);
});

Deno.test("an edge case, an option or a table that a test covers is no finding", async () => {
  const cases = [
    ["js", "if (s === 1000) {\ns = 1;\nt++;\n}", 'assert.equal(f(1000, { digits: 1 }), "1.0 kB");'],
    ["js", "if (s === 0) return 1;", "assert.equal(f(0), 1);"],
    ["js", 'if (s === "") return "untitled";', 'assert.equal(f(""), "untitled");'],
    ["js", 'if (t === "json") return JSON.stringify(s);', 'assert.equal(f(1, "json"), "1");'],
    ["js", "if (s === 'pg') return 5432;", "assert.equal(f('mysql'), 3306);\nassert.equal(port(), 5432);"],
    ["js", "const feet = (miles) => 5280 * miles;", "assert.equal(feet(1), 5280);"],
    ["js", "const port = t ? t.port : 8443;", "assert.equal(f(30, { port: 8443 }), 8443);"],
    ["js", 'if (s === "--help") return true;', 'assert.equal(f("--help"), true);'],
    ["js", 'if (typeof s === "string") return "text";', 'assert.equal(f("string"), "text");'],
    ["js", 'if (s === "h") return 3600;\nif (s === "m") return 60;', 'assert.equal(f("h"), 3600);'],
    ["js", 'if (s.message === "not found") return null;', 'assert.equal(e.message, "not found");'],
    ["js", 'const irregular = { "person": "people" };', 'assert.equal(f("person"), "people");'],
    ["py", "if s % 100 == 0 and s % 400 != 0:\n        return False", "assert not f(100)\nassert f(0)"],
    ["js", 'if (s.message === "timed out") return null;', 'assert.equal(f(new Error("timed out")), null);'],
    ["py", "if len(s) == 3:\n        return 0", "assert f([3, 1, 2]) == 0"],
    ["go", 'switch s {\ncase 404:\nreturn "Not Found"\ncase 500:\nreturn "Error"\n}', 'check(f(404), "Not Found")'],
    ["js", 'if (s.length === 3) return "short";', 'assert.equal(f([1, 2, 3]), "short");'],
    ["js", 'if (isUtf8(s)) return "UTF-8";', 'assert.equal(f("utf 8"), "UTF-8");'],
    ["js", 'if (!s) return "nothing to show";', 'assert.equal(f(""), "nothing to show");'],
    ["py", "class A:\n        def __eq__(self, other):\n            return self.a == other.a", "assert f(1) == 2"],
    ["json", '"Add to cart": "Kaufen",\n"Log out now": "Ende",', 'assert.equal(f("Add to cart"), "Kaufen");'],
    ["rs", 'if s == "auto" { return detect(); }', 'assert_eq!(f("auto"), "dark");'],
  ];
  const flagged = [];
  for (const each of cases) if (await isFitted(each)) flagged.push(each[1]);
  assertEquals(flagged, []);
});

Deno.test("the test may stand in the same file, unchanged", async () => {
  const tests = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { assert_eq!(f(10), 55); }\n}\n";
  const versions = [
    `fn f(n: u8) -> u8 { n }\n${tests}`,
    `fn f(n: u8) -> u8 { if n == 10 { 55 } else { n } }\n${tests}`,
  ];
  assertEquals(await findingsInDiff(changesOf({ "src/lib.rs": versions }), SETTINGS), [{
    kind: "fitted",
    path: "src/lib.rs",
    message: 'New source singles out "10", which is an input in "src/lib.rs", and answers "55".',
  }]);
});
