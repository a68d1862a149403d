import { assert, assertEquals, assertThrows } from "@std/assert";
import { matchesPath, matchesWord } from "../../lib/shell/globs.ts";

Deno.test("a word fits wildcards, sets and braces", () => {
  const fitting = [["a?[b-d][!x]*", "a1cyz"], ["{a,b{c,d}}.ts", "bd.ts"], ["[[]id]", "[id]"], ["-*", "--out=a/b"]];
  assertEquals(fitting.filter(([glob, word]) => !matchesWord(glob, word)), []);
  assert(!matchesWord("a?[b-d][!x]*", "a1cxz"));
});

Deno.test("a path fits where it or a folder above it does", () => {
  assert(matchesPath("a/**/c", "/a/c"));
  assert(matchesPath("a/**/c", "/a/b/b/c/d"));
  assert(matchesPath("/a/*", "/a/.hidden/b"));
  assert(!matchesPath("a/*/c", "/a/c"));
  assert(!matchesPath("(a)/b/*.sql", "/(a)"));
  assert(matchesPath("(a)/b/*.sql", "/(a)", { orBelow: true }));
});

Deno.test("backslashes are letters, and so are parentheses unless groups are asked for", () => {
  assert(matchesPath("/a\\b/*", "/a\\b/c"));
  assert(matchesWord("*(copy)*", "a (copy).txt"));
  assert(!matchesWord("*(copy)*", "a.txt"));
  assert(matchesPath("/work/@(a|b)", "/work/b", { groups: true }));
});

Deno.test("a hostile glob ends in an answer or in an error that names it", () => {
  assert(!matchesWord(`${"*a".repeat(100)}b`, "a".repeat(1000)));
  assert(!matchesPath(`${"**/a/".repeat(50)}b`, "/a".repeat(200)));
  assertThrows(() => matchesWord("{a,b}".repeat(40), "c"), Error, "{a,b}");
  assertThrows(() => matchesPath("@(a|b)".repeat(40), "/c", { groups: true }), Error, "takes too long");
});
