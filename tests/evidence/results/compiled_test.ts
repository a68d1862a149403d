import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { requireRunners } from "../../support/runners.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inProject, NOTHING } from "./support.ts";

const GO = {
  "go.mod": "module example.com/m\ngo 1.21\n",
  "sum/sum_test.go": `package sum
import "testing"
func TestAdds(t *testing.T) {}
func TestCarries(t *testing.T) { t.Run("one", func(t *testing.T) { t.Fatal("lost the one") }) }
func TestRounds(t *testing.T) { t.Skip() }`,
  "broken/broken_test.go": "package broken\nfunc f() { missing() }",
  "untested/untested.go": "package untested",
};

Deno.test("go test gives each test without -v, and repeats no cached result", async () => {
  await requireRunners("go");
  await inProject(GO, async (run) => {
    const passed = ["example.com/m/sum TestAdds"];
    const failed = ["example.com/m/broken (unloaded)", "example.com/m/sum TestCarries/one"];
    for (const command of ["go test ./...", "go test -json ./..."]) {
      const { outline, printed } = await run(command);
      assertEquals(outline, { passed, skipped: ["example.com/m/sum TestRounds"], failed });
      assertStringIncludes(printed, "lost the one");
    }
    const twice = await run("go test -run Adds ./sum >/dev/null; go test -run Adds ./sum");
    assertEquals(twice.outline, { ...NOTHING, passed });
    assert(!twice.tail.includes("(cached)"));
    assertStringIncludes((await run("go test -run Nothing ./sum ./untested")).printed, "no test ran");
    const quiet = await run("GOFLAGS=-mod=mod go test -run Adds ./sum");
    assertEquals(quiet.outline.passed, ["example.com/m/sum (all its tests)"]);
  });
});

Deno.test("the user's Go settings and a Makefile's own GOFLAGS still apply, and no file is left", async () => {
  await requireRunners("go");
  const Makefile = "GOFLAGS ?= -tags=own\nall:\n\t@echo $(GOFLAGS)\n";
  await inProject({ ...GO, Makefile, "settings": "GOFLAGS=-run=Adds\n" }, async (run, root) => {
    const { outline } = await run("go test ./sum", {}, { GOENV: `${root}/settings` });
    assertEquals(outline, { ...NOTHING, passed: ["example.com/m/sum TestAdds"] });
    assertEquals((await run("make -s")).tail, "-tags=own\n");
    const copy = (await run("printenv GOENV")).tail.trim();
    assertEquals((await run(`test -e ${copy}`)).exitCode, 1);
  });
});

Deno.test("cargo test gives each test of each target, and a compile error", async () => {
  await requireRunners("cargo");
  const files = {
    "Cargo.toml": `[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n`,
    "src/lib.rs": "/// ```\n/// ```\npub fn add() {}\n#[test] fn adds() {}\n#[test] #[ignore] fn rounds() {}",
    "tests/carry.rs": `#[test] fn carries() { panic!("lost the one") }`,
  };
  await inProject(files, async (run, root) => {
    const { outline, printed } = await run("cargo test --no-fail-fast");
    assertEquals(outline, {
      passed: ["src/lib.rs - add", "sum adds"],
      skipped: ["sum rounds"],
      failed: ["tests/carry.rs carries"],
    });
    assertStringIncludes(printed, "lost the one");
    writeFiles(root, { "tests/carry.rs": "#[test] fn carries() { missing() }" });
    assertEquals((await run("cargo test")).outline, { ...NOTHING, failed: ["sum (unloaded)"] });
  });
});
