import { assert, assertEquals, assertFalse } from "@std/assert";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { SCHEMA_FILE, settingsSchema } from "../../../install/build/schema.ts";
import { readToml } from "../../../lib/base/toml.ts";
import { parseSettings } from "../../../lib/settings/parse.ts";
import { REPOSITORY } from "../../support/scratch.ts";

const committed = JSON.parse(Deno.readTextFileSync(SCHEMA_FILE));
const validate = new AjvJsonSchemaValidator().getValidator(committed);
const fits = (text: string) => validate(readToml("belay.toml", text)).valid;

Deno.test("the committed JSON Schema is current", () => {
  assertEquals(committed, settingsSchema(), "docs/belay.schema.json is out of date. Run: deno task schema");
});

Deno.test("the JSON Schema accepts the manual's examples", () => {
  const pages = ["settings", "own-rules"].map((name) => Deno.readTextFileSync(`${REPOSITORY}/docs/${name}.md`));
  const examples = pages.join("\n").match(/(?<=^```toml\n)[^]*?(?=^```)/gm)!;
  assert(examples.length > 3);
  assertEquals(examples.filter((text) => !fits(text)), []);
});

Deno.test("the JSON Schema rejects what Belay names as a mistake", () => {
  const mistakes = [
    "min_version = 1.2",
    "[workflow]\naudits = false",
    "[workflow]\nmax_holds = 0",
    "[checks]\napi = { cwd = 'api' }",
    "[[rules]]\nid = 'a'\nprogram = []",
    "[guards.severity]\nsecrets = 'deny'",
  ];
  for (const text of mistakes) {
    assert(parseSettings("belay.toml", text).problems.length > 0, text);
    assertFalse(fits(text), text);
  }
});
