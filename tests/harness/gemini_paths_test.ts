import { assertEquals } from "@std/assert";
import { HARNESSES } from "../../lib/harness/harness.ts";

function inFolder(test) {
  const cwd = Deno.makeTempDirSync();
  const read = (tool_name, tool_input) => {
    const payload = { session_id: "one", cwd, hook_event_name: "BeforeTool", tool_name, tool_input };
    return HARNESSES.gemini.read(payload, new Map());
  };
  try {
    test(cwd, read);
  } finally {
    Deno.removeSync(cwd, { recursive: true });
  }
}

Deno.test("a file tool's path is read as Gemini CLI reads it", () =>
  inFolder((cwd, read) => {
    Deno.mkdirSync(`${cwd}/@types`);
    const meanings = {
      "@belay.toml": "belay.toml",
      "@/belay.toml": "belay.toml",
      "@.gemini/settings.json": ".gemini/settings.json",
      "belay%2Etoml": "belay.toml",
      "src%2F..%2Fbelay.toml": "belay.toml",
      "belay\0.toml": "belay.toml",
      [`${cwd}/%62elay.toml`]: "belay.toml",
      "@types/new.d.ts": "@types/new.d.ts",
      "100%.txt": "100%.txt",
      "@": "@",
    };
    for (const tool of ["write_file", "replace", "read_file"]) {
      for (const [file_path, meant] of Object.entries(meanings)) {
        assertEquals(read(tool, { file_path }).event.call.path, `${cwd}/${meant}`, file_path);
      }
    }
  }));

Deno.test("a replacement in a missing file is kept from searching for another", () =>
  inFolder((cwd, read) => {
    Deno.writeTextFileSync(`${cwd}/notes.txt`, "a");
    const answer = (file_path, old_string) => read("replace", { file_path, old_string, new_string: "b" }).encode({});
    assertEquals(answer("settings.json", "a").hookSpecificOutput.tool_input.file_path, `${cwd}/settings.json`);
    assertEquals(answer("notes.txt", "a"), undefined);
    assertEquals(answer("new.txt", ""), undefined);
  }));
