import { assertEquals, assertStringIncludes } from "@std/assert";
import type { ToolAction } from "../../lib/harness/event.ts";
import { effectsOf } from "../../lib/shell/call.ts";
import { PROJECT, withHome } from "./support.ts";

const effects = (action: ToolAction, cwd = PROJECT) =>
  effectsOf({ ...action, name: "tool", input: {}, cwd }, new Map());

const PATCH = `*** Begin Patch
*** Add File: new.ts
+one
*** Update File: old.ts
*** Move to: ../moved.ts
@@ function f
 *** Delete File: only context
-kept
+  kept
+two
*** End of File
*** Delete File: /belay-absent/gone.ts
*** End Patch`;

Deno.test("an edit adds only the lines that were not there", () =>
  withHome(async (home) => {
    const path = `${home}/project/README.md`;
    const added = async (text: string, before?: string) =>
      (await effects({ kind: "edit", path, text, before })).writes[0]?.added;
    assertEquals(await added("a\n  b\nc\na", "a\nb"), "c\na");
    assertEquals(await added("one\r\nthree\r\ntwo\r\n"), "three\r");
    assertEquals(await added("one", ""), "one");
  }));

Deno.test("an edit through a link writes to its target", () =>
  withHome(async (home) => {
    Deno.symlinkSync("../notes", `${home}/project/link`);
    const { writes } = await effects({ kind: "edit", path: `${home}/project/link/new/b.md`, text: "x" });
    assertEquals(writes, [{ path: `${home}/notes/new/b.md`, added: "x" }]);
  }));

Deno.test("a patch has the same effects as a tool call and through the shell", async () => {
  const calls: ToolAction[] = [
    { kind: "patch", patch: PATCH },
    { kind: "patch", patch: `\ufeff${PATCH}\n`.replaceAll("\n", "\r\n") },
    { kind: "patch", patch: `<<'EOF'\n${PATCH}\nEOF` },
    { kind: "shell", command: `apply_patch <<'EOF'\n${PATCH}\nEOF` },
    { kind: "shell", command: `cd ../project && apply_patch '${PATCH}'` },
  ];
  for (const call of calls) {
    const { writes, deletes, patchProblems } = await effects(call);
    assertEquals(patchProblems, []);
    assertEquals(writes, [{ path: `${PROJECT}/new.ts`, added: "one" }, {
      path: "/belay-absent/dev/moved.ts",
      added: "two",
    }]);
    assertEquals(deletes, [
      { path: `${PROJECT}/old.ts`, recursive: false, moved: true },
      { path: "/belay-absent/gone.ts", recursive: false, moved: false },
    ]);
  }
});

Deno.test("a malformed patch says what is wrong, and still names its files", async () => {
  const faults: [patch: string, problem: string][] = [
    ["*** Add File: a\n+x\n*** End Patch", "does not start"],
    ["*** Begin Patch\n*** Add File: a\n+x", "does not end"],
    ["*** Begin Patch\n*** Add File: a\nx\n*** End Patch", '"x" fits no hunk'],
    ["*** Begin Patch\n*** Update File: a\n*** End Patch", "has no changes"],
  ];
  for (const [patch, problem] of faults) {
    const { patchProblems, writes } = await effects({ kind: "patch", patch });
    assertStringIncludes(patchProblems.join(), problem);
    assertEquals(writes.map(({ path }) => path), [`${PROJECT}/a`]);
  }
  assertStringIncludes((await effects({ kind: "patch", patch: "" })).patchProblems.join(), "names no file");
});
