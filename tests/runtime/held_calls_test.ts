import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { admit, allow, isAllowed } from "../../lib/runtime/held_calls.ts";
import { newSessionRecord } from "../../lib/session/record.ts";
import { format1Code } from "../../lib/session/record_migration.ts";

const newRecord = () => newSessionRecord({ id: "one", harness: "codex", launchFolder: "/work" });
const shell = (command: string) => ({ kind: "shell", name: "Bash", cwd: "/work", command, input: { command } });

/** Two commands that 24 bits of a weak digest cannot tell apart. */
function lookalikes() {
  const byCode = new Map();
  for (let count = 0;; count++) {
    const call = shell(`echo ${count}`);
    const code = format1Code(call);
    if (byCode.has(code)) return [byCode.get(code), call];
    byCode.set(code, call);
  }
}

Deno.test("a code allows the call that it was shown for, and not one with the same short digest", () => {
  const record = newRecord();
  const [first, second] = lookalikes();
  const { code } = admit(record, first);
  assertNotEquals(admit(record, second).code, code);
  assert(allow(record, code.toUpperCase()));
  assertEquals([isAllowed(record, first), isAllowed(record, second)], [true, false]);
});

Deno.test("a waiting call keeps its code, and a used code allows nothing more", () => {
  const record = newRecord();
  const call = shell("echo a-secret");
  const { code } = admit(record, call);
  assertEquals(admit(record, call).code, code);
  assert(!JSON.stringify(record).includes("a-secret"));
  allow(record, code);
  assert(admit(record, call).mayRun);
  assertNotEquals(admit(record, call).code, code);
  assertEquals(allow(record, code), false);
});

Deno.test("an allowed edit may be described anew, but may not replace other text", () => {
  const edit = (old_string: string, instruction: string) => {
    const input = { file_path: "/work/a", old_string, new_string: "new", instruction };
    return { kind: "edit", name: "replace", cwd: "/work", path: "/work/a", text: "new", input };
  };
  const record = newRecord();
  allow(record, admit(record, edit("old", "Mend it")).code);
  assert(isAllowed(record, edit("old", "Fix it")));
  assert(!isAllowed(record, edit("other", "Mend it")));
});
