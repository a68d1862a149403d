import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findOnPath } from "../../lib/base/executable.ts";
import { inWorld } from "../support/world.ts";

/** For each shell, a script that loads the completions and prints what they offer for `line`, one to a line. */
const ASKING: Record<string, (line: string) => string> = {
  bash: (line) =>
    `. ./completions; COMP_WORDS=(${line}''); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _belay
     printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: (line) =>
    `compdef() { :; }; _files() { :; }; _describe() { print -l -- \${(M)\${(P)2}:#$PREFIX*}; }
     . ./completions; words=(${line}''); CURRENT=$#words; PREFIX=$words[-1]; _belay`,
  fish: (line) => `source completions; complete -C '${line}'`,
};

for (const [shell, asking] of Object.entries(ASKING)) {
  const ignore = !findOnPath(shell, Deno.env);
  Deno.test(`${shell} completes commands, subcommands and flags`, { ignore }, () =>
    inWorld({}, async (world) => {
      world.write({ completions: (await world.belay(["completions", shell])).stdout });
      const offers = async (line: string) => {
        const { stdout, stderr } = await world.run(shell, ["-c", asking(line)]);
        assertEquals(stderr, "");
        return stdout.split("\n").filter(Boolean).map((offer) => offer.split(/[:\t]/)[0]).sort();
      };
      const commands = Object.keys((await world.belay(["--help", "--json"])).json.commands);
      assertEquals(await offers("belay "), commands.sort());
      assertEquals(await offers("belay --json checkpoint rest"), ["restore"]);
      assertEquals(await offers("belay completions "), ["bash", "fish", "zsh"]);
      assertEquals(await offers("belay install --harness codex --dry"), ["--dry-run"]);
      assertEquals(await offers("belay --vers"), ["--version"]);
      assert(!(await offers("belay checkpoint restore ")).includes("restore"));
      assertEquals(await offers("belay bg run -- ls --js"), []);
    }));
}

Deno.test("completions for an unknown shell are a wrong call", () =>
  inWorld({}, async (world) => {
    const { code, stderr } = await world.belay(["completions", "tcsh"]);
    assertEquals(code, 2);
    assertStringIncludes(stderr, "bash, zsh, fish");
  }));
