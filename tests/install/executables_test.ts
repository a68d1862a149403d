import { assertEquals } from "@std/assert";
import { EXECUTABLE_NAMES } from "../../install/executables/executables.ts";
import { entriesOf } from "../../lib/base/files.ts";
import { writeFiles } from "../support/scratch.ts";
import { type Machine, onMachine } from "./machine.ts";

const BIN = ".local/share/belay/bin";

function rebuild({ build }: Machine, content: (name: string) => string, names = EXECUTABLE_NAMES) {
  Deno.removeSync(build, { recursive: true });
  writeFiles(build, Object.fromEntries(names.map((name) => [name, `#!/bin/sh\necho ${content(name)}\n`])));
}

const copies = (machine: Machine) =>
  new Set(EXECUTABLE_NAMES.map((name) => Deno.statSync(machine.path(`${BIN}/${name}`)).ino)).size;

Deno.test("hard links, equal copies and a lone belay are installed as one file, and separate builds as many", () =>
  onMachine(async (machine) => {
    const builds: [() => void, number, string][] = [
      [() => {}, 1, "belay-stop"],
      [() => rebuild(machine, (name) => `own ${name}`), 11, "own belay-stop"],
      [() => rebuild(machine, () => "equal"), 1, "equal"],
      [() => rebuild(machine, () => "lone", ["belay"]), 1, "lone"],
    ];
    for (const [build, count, output] of builds) {
      build();
      await machine.install(["claude"]);
      assertEquals([copies(machine), machine.sh(`~/${BIN}/belay-stop`).stdout], [count, output]);
      assertEquals(entriesOf(machine.path(BIN)).length, 11);
    }
    assertEquals(machine.sh("~/.local/bin/belay").stdout, "lone");
  }));

Deno.test("an upgrade of the same size leaves a running hook its own file", () =>
  onMachine(async (machine) => {
    rebuild(machine, () => "old");
    await machine.install(["claude"]);
    const running = Deno.openSync(machine.path(`${BIN}/belay-stop`));
    rebuild(machine, () => "new");
    await machine.install(["claude"]);
    assertEquals(await new Response(running.readable).text(), "#!/bin/sh\necho old\n");
    assertEquals(machine.sh(`~/${BIN}/belay-stop`).stdout, "new");
  }));

Deno.test("another program called belay is neither replaced nor removed, and the skill does not name it", () =>
  onMachine(async (machine) => {
    machine.write({ ".local/bin/belay": "#!/bin/sh\necho other\n" });
    await machine.install(["claude"]);
    assertEquals(/`(\S+) start/.exec(machine.read(".claude/skills/belay/SKILL.md"))?.[1], `~/${BIN}/belay`);
    await machine.uninstall();
    assertEquals(machine.sh("~/.local/bin/belay").stdout, "other");
  }));
