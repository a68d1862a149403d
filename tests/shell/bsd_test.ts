/** The tools of macOS and BSD. The commands are only analysed, never run. */
import { assertAllHave, assertChanges, assertNoneHas, withHome } from "./support.ts";

Deno.test("the wrappers of macOS run their command", () => {
  const wrappers = [
    "xcrun",
    "xcrun -sdk macosx",
    "xcrun --sdk macosx --run",
    "script -q /dev/null",
    "script -qF -t 0 /dev/null",
    "arch -arm64e",
    "arch -arch x86_64",
    "sandbox-exec -p '(version 1)'",
    "taskpolicy -c background",
    "lockf -t 5 /tmp/lock",
    "genv A=1",
  ];
  assertAllHave("-r ./.git", wrappers.map((wrapper) => `${wrapper} rm -rf .git`));
  assertAllHave("-r ./.git", [
    "script -q /dev/null sh -c 'rm -rf .git'",
    "script -qc 'rm -rf .git' /dev/null",
    "script -q /dev/null -c 'rm -rf .git'",
    "RM -rf .git",
  ]);
  assertChanges([["xcrun --find rm .git"], ["xcrun -f rm .git"]]);
});

Deno.test("BSD's find takes a depth and a start as values", () =>
  withHome((home) => {
    assertAllHave("-r ./.git", [
      "find . -depth 1 -name .git -exec rm -rf {} +",
      "find . -depth 1 -exec rm -rf {} +",
      "find . -depth +0 -exec rm -rf {} +",
      "find . -depth -2 -name .git -exec rm -rf {} +",
      "find -f . -name .git -exec rm -rf {} +",
    ], home);
    assertAllHave("-r .", ["find . -depth 1 -exec rm -rf {} +", "find . -depth -delete"], home);
    assertNoneHas("-r ./.git", ["find . -depth 2 -name .git -exec rm -rf {} +"], home);
    assertNoneHas("-r .", ["find . -depth 1 -name '*.log' -delete"], home);
  }));

Deno.test("BSD's sed takes the suffix for backups as an argument", () => {
  const options = ["-i ''", "-Ei ''", "-E -i ''", "-ni .bak", "-I ''", "-i '' -e", "-i '~'", "-Ei", "-i.bak"];
  assertChanges(options.map((option) => [`sed ${option} s/a/b/ a.txt`, "> ./a.txt"]));
  assertChanges([["sed -e s/a/b/ -i .env", "> ./.env"], ["sed -e s/a/b/ -i '' .env", "> ./.env"]]);
});
