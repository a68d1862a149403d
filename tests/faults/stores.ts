/** Stored files as a fixture: packed without the place and time at which they were written, unpacked into any world. */
import { dirname } from "@std/path/posix";
import { entriesOf } from "../../lib/base/files.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { FIXTURES } from "../support/scratch.ts";
import { World } from "../support/world.ts";
import { homeStoreOf } from "./support.ts";

export const STORE_FIXTURES = `${FIXTURES}/stores`;

/** Where every fixture is recorded. Files are named by a digest of the project's path, which may never change. */
export const STUDIO = new World("/tmp/belay-fixture");

export const HOME = {
  ".config/belay/belay.toml": '[codex]\nfeatures = ["goals"]\n[roles.explorer]\nmodel = "haiku"\n',
};

export const PROJECT = {
  "app.txt": "broken\n",
  "cart.py": "def total(): pass\n",
  "belay.toml": '[checks]\ntest = "grep -q fixed app.txt"\n',
};

/** The project as the recorded sessions left it. */
export const EDITS = { "app.txt": "fixed\n", "page.css": "a {}\n" };

const storesOf = (world: World) => Object.entries({ home: homeStoreOf(world), project: `${world.project}/.belay` });

export function pack(fixture: string) {
  const now = Date.now();
  for (const [name, store] of storesOf(STUDIO)) {
    copy(store, `${fixture}/${name}`, (text) =>
      text
        .replaceAll(STUDIO.folder, "{{world}}")
        .replace(/\b1\d{12}\b/g, (time) => `{{${now - Number(time)} ms ago}}`)
        .replace(/^\.gitignore$/, "{{gitignore}}"));
  }
}

export function unpack(fixture: string, world: World) {
  const now = Date.now();
  for (const [name, store] of storesOf(world)) {
    copy(`${fixture}/${name}`, store, (text) =>
      text
        .replaceAll("{{world}}", world.folder)
        .replaceAll(folderKey(STUDIO.project), folderKey(world.project))
        .replace(/\{\{(-?\d+) ms ago\}\}/g, (_, age) => `${now - Number(age)}`)
        .replace("{{gitignore}}", ".gitignore"));
  }
}

/** Copies a folder, with `rewrite` applied to each name and to the content of each text file. */
function copy(from: string, to: string, rewrite: (text: string) => string) {
  for (const { name, isDirectory } of entriesOf(from)) {
    const [source, target] = [`${from}/${name}`, `${to}/${rewrite(name)}`];
    Deno.mkdirSync(dirname(target), { recursive: true });
    if (isDirectory) copy(source, target, rewrite);
    else if (/\.(jsonl?|state|md|plan|log)$/.test(name)) {
      Deno.writeTextFileSync(target, rewrite(Deno.readTextFileSync(source)));
    } else Deno.writeFileSync(target, Deno.readFileSync(source));
  }
}
