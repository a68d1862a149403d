import { assertEquals, assertThrows } from "@std/assert";
import { ConfigError } from "../../../lib/harness/config/file.ts";
import { parseToml } from "../../../lib/harness/config/toml.ts";
import { setToml, unsetToml } from "../../../lib/harness/config/toml_edit.ts";
import { dig } from "../../../lib/harness/payload.ts";

const LAYOUTS = {
  "nothing in it": "",
  "no final line break": 'model = "x"',
  "a closing comment": 'model = "x"\n\n# the end\n',
  "a byte-order mark and CRLF": "\ufeff[features]\r\n\ta = true # why\r\n\r\n# next\r\n[z]\r\nq = 1.0\r\n",
  "an empty table": "[features]\n\n[z]\n",
  "a table below it": "[features.deep]\na = 1\n",
  "an inline table": "features = { a = true }\nhooks = { state = { k = { enabled = true } } }\n",
  "dotted keys": "features.a = true\n\n[hooks]\nstate.k.enabled = true\n",
  "a header inside a string": 'note = """\n[features]\n"""\n',
  "hooks of its own": '[[hooks.Stop]]\nhooks = []\n\n[hooks.state]\n\n[hooks.state."a:b"]\ntrusted_hash = "1"\n',
};

for (const [name, text] of Object.entries(LAYOUTS)) {
  Deno.test(`unsetting undoes setting in TOML with ${name}`, () => {
    for (const table of [["features"], ["hooks", "state", `/it's "a" $b\\c.json:stop:0:0`]]) {
      const added = setToml("f", text, table, "key", true);
      assertEquals(dig(parseToml("f", added), ...table, "key"), true);
      const hadTable = dig(parseToml("f", text), ...table) !== undefined;
      assertEquals(unsetToml("f", added, table, "key", hadTable), text);
    }
  });
}

Deno.test("a value is replaced where it stands", () => {
  assertEquals(setToml("f", '[a]\nb = "old" # why\nc = 1\n', ["a"], "b", "new"), '[a]\nb = "new" # why\nc = 1\n');
});

Deno.test("removing a table keeps the comments around it", () => {
  assertEquals(unsetToml("f", "# above\n[a]\nb = 1\n# below\n[c]\n", ["a"], "b"), "# above\n# below\n[c]\n");
});

Deno.test("TOML that cannot take the value is an error that names the file", () => {
  assertThrows(() => setToml("f.toml", "a = 1\nb =\n", ["a"], "b", true), ConfigError, "f.toml, line 2");
  assertThrows(() => setToml("f.toml", "a = 1\n", ["a"], "b", true), ConfigError, "f.toml");
});
