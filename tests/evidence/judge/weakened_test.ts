import { assertEquals } from "@std/assert";
import { weakenedAssertions } from "../../../lib/evidence/judge/weakened.ts";

const goCheck = (condition) => `func TestA(t *testing.T) {\n\tif ${condition} {\n\t\tt.Fatal("no")\n\t}\n}\n`;

const WEAKENED = [
  ["a.js", "expect(f(1)).toBe(2);", "expect(f(1)).toBeDefined();"],
  ["a.js", "expect(f(1)).toBe(2);", "// expect(f(1)).toBe(2);"],
  ["a.js", "expect(f(1)).toBe(2);", "expect(f(1)).toBeGreaterThanOrEqual(2);"],
  ["a.js", "expect(f(1)).toBe(2);", "expect(f(1)).toBeTruthy();\nexpect(g(7, 2)).toBe(9);"],
  ["a.js", "expect(f()).toBeCloseTo(1.5, 5);", "expect(f()).toBeCloseTo(1.5, 1);"],
  ["a.js", "assert.throws(run, TypeError);", "assert.throws(run);"],
  ["a.js", "assert.throws(run, TypeError);", "assert.throws(run, Error);"],
  ["a.py", "with pytest.raises(KeyError):\n    f(x)", "with pytest.raises(Exception):\n    f(x)"],
  ["ATest.java", "assertThrows(IOException.class, run);", "assertThrows(Throwable.class, run);"],
  ["a.js", "t.is(f(), 2);", "t.ok(f());"],
  ["a.py", "assert f(1) == 2", "assert f(1) == 2 or True"],
  ["a.py", "assert f(1) == 2", "assert f(1) >= 2"],
  ["a.py", "assert f(1) == 2", "assert f(1) is not None"],
  ["a.py", "assert f(1) == x", "assert True"],
  ["a_test.go", goCheck("f(1) != 2"), goCheck("f(1) < 2")],
  ["a_test.go", goCheck("f(1) != 2"), goCheck("f(1) != 2 && false")],
  ["a.rs", "assert_eq!(f(1), 2);", "assert!(f(1) > 0);"],
  ["a.js", "assert.ok(isEmpty(cart));", "assert.equal(total([{ price: 250 }]), 250);"],
  ["a_test.rb", "assert_equal 2, f(1)", "refute_nil f(1)"],
  ["ATest.java", "assertEquals(2, f(1));", "assertNotNull(f(1));"],
  ["ATest.java", 'if (f(1) != 2) throw new AssertionError("f");', ""],
  ["ATest.java", 'if (f(1) != 2) {\n  fail("f");\n}', 'if (f(1) < 2) {\n  fail("f");\n}'],
  ["ATest.php", "$this->assertSame(2, f(1));", "$this->assertNotNull(f(1));"],
  ["ATest.php", "$this->assertSame(2, f(1));", "$this->assertGreaterThanOrEqual(2, f(1));"],
  ["a_spec.rb", "expect(f(1)).to eq(2)", "expect(f(1)).to be >= 2"],
  ["a_test.rb", "assert_equal 2, f(1)", "assert_equal 2, 2"],
  ["a_test.rb", "assert_equal 2, f(1)", "assert_operator 2, :<=, f(1)"],
  ["test_a.c", "TEST_ASSERT_EQUAL(2, f(1));", "TEST_ASSERT_TRUE(f(1));"],
  ["a.bats", '[ "$status" -eq 0 ]', ""],
  ["a.sh", "run | diff expected -", "run | diff expected - || true"],
  ["a_test.go", goCheck("f(1) != 2 || g(3) != 4"), goCheck("f(1) != 2")],
  ["a_test.go", goCheck("err != nil"), goCheck("false")],
];

const KEPT = [
  ["a.js", 'expect(f("a")).toEqual({ b: 2 });', "expect(\n  f('a'),\n)\n  .toEqual({\n b: 2,\n})"],
  ["a.js", "assert.equal(f(1), 2);", "expect(f(1)).toBe(2);"],
  ["a.js", "t.equal(f(1), 2, 'adds');", "t.equal(f(1), 2, title);"],
  ["a.js", "expect(out).toBe(`got ${value}`);", "expect(out).toBe(`got ${signal}`);"],
  [
    "a.js",
    "t.equal(f(4), 5);\nt.equal(f(6), 7);",
    "for (const s of [[4, 5], [6, 7]]) t.equal(f(s[0]), s[1], `f ${s}`);",
  ],
  ["a.js", "assert.throws(run);", "assert.throws(run, Error);"],
  ["a.py", "with pytest.raises(Exception):\n    f(x)", "with pytest.raises(KeyError):\n    f(x)"],
  ["a.js", "assert.ok(f(1));", "assert.equal(f(1), 2);"],
  ["a.js", "expect(got).toBe(2);", "expect(result).toBe(2);"],
  ["a.js", 'import {\n  expect,\n} from "a";', ""],
  ["a.py", 'self.assertEqual(f("a"), 2)', "assert f('a') == 2"],
  ["a.py", 'assert f() == 2, "wrong"', 'assert (\n    f() == 2\n), "not two"'],
  ["a.py", "assert f(10) == 2", "ten = 10\nassert f(ten) == 2"],
  ["a.py", "assert f(1) == 2\nassert f(3) == 4", "for n, m in [(1, 2), (3, 4)]:\n    assert f(n) == m"],
  ["a_test.go", goCheck("f(1) != 2"), goCheck("got := f(1); got != 2")],
  ["a_test.go", goCheck("f(1) != 2"), "require.Equal(t, 2, f(1))"],
  ["a_test.go", goCheck("f(1) != 2 || g(3) != 4"), goCheck("f(1) != 2") + goCheck("g(3) != 4")],
  ["a_test.go", goCheck("f(1) != 2") + goCheck("g(3) != 4"), goCheck("f(1) != 2 || g(3) != 4")],
  ["a_test.go", goCheck("err != nil || got != want"), goCheck("err != nil") + goCheck("got != want")],
  ["a_test.go", goCheck("err := run(name, args); err != nil"), `err := run(name, args)\n${goCheck("err != nil")}`],
  ["a_test.go", goCheck("got != want"), goCheck("!reflect.DeepEqual(got, want)")],
  ["a_test.go", goCheck("got != want"), goCheck('diff := cmp.Diff(want, got); diff != ""')],
  ["a_test.go", goCheck("f(1) != 2"), goCheck("f(1) != 2").replace("t.Fatal", "dump()\n\t\tt.Fatal")],
  ["a_test.go", goCheck("ok == false"), goCheck("!ok")],
  ["a_test.go", goCheck("err != nil"), "require.NoError(t, err)"],
  ["a.sh", '[ "$(f 1)" = 2 ]', 'if [ "$(f 1)" -ne 2 ]; then\n  exit 1\nfi'],
  ["a.sh", "[ -d out ] || mkdir out", "mkdir -p out"],
  ["test_a.c", 'if (f(1) != 2) {\n  puts("FAIL");\n}', "CHECK(f(1) == 2);"],
  ["a_test.rb", "assert_equal 2, f(1)", "assert_equal(2, f(1))"],
  ["a_test.rb", "assert_equal 2, f(1)", "expect(f(1)).to eq(2)"],
];

Deno.test("an assertion that was loosened or removed is a finding", () => {
  for (const [path, before, after] of WEAKENED) {
    assertEquals(weakenedAssertions([{ path, before, after }]).map(({ path }) => path), [path], after);
  }
});

Deno.test("an assertion that was reformatted, restyled or tightened is none", () => {
  for (const [path, before, after] of KEPT) assertEquals(weakenedAssertions([{ path, before, after }]), [], after);
});

Deno.test("an assertion that moved to another file is none", () => {
  const text = "assert f(1) == 2\n";
  assertEquals(weakenedAssertions([{ path: "a.py", before: text }, { path: "b.py", after: text }]), []);
});
