import { assertEquals } from "@std/assert";
import { shellEffects } from "../../lib/shell/analyse.ts";
import type { Effects } from "../../lib/shell/effects.ts";

/** A home that is not on the disk. The commands in these tests are only ever analysed, never run. */
export const HOME = "/belay-absent/dev";
export const PROJECT = `${HOME}/project`;

export function analyse(command: string, home = HOME): Effects {
  return shellEffects(command, `${home}/project`, new Map([["HOME", home], ["BUILD_DIR", "/"]]));
}

/**
 * What a command changes, in short: `>` is a write, `-` a delete, `-r` a recursive one and `mv` a move.
 * The project is `.` and the home `~`.
 */
export function changes(command: string, home = HOME): string[] {
  const { writes, deletes } = analyse(command, home);
  const short = (path: string) => path.replace(new RegExp(`^${home}/project(?=/|$)`), ".").replace(home, "~");
  return [
    ...writes.map(({ path }) => `> ${short(path)}`),
    ...deletes.map(({ path, recursive, moved }) => `${moved ? "mv" : recursive ? "-r" : "-"} ${short(path)}`),
  ];
}

/** Each command has exactly these changes. */
export function assertChanges(cases: [command: string, ...expected: string[]][], home = HOME): void {
  const outcome = (command: string, found: string[]) => `${command}  =>  ${found.join(", ")}`;
  assertEquals(
    cases.map(([command]) => outcome(command, changes(command, home))),
    cases.map(([command, ...expected]) => outcome(command, expected)),
  );
}

/** Each command has this change, among others. */
export function assertAllHave(change: string, commands: string[], home = HOME): void {
  assertEquals(commands.filter((command) => !changes(command, home).includes(change)), []);
}

export function assertNoneHas(change: string, commands: string[], home = HOME): void {
  assertEquals(commands.filter((command) => changes(command, home).includes(change)), []);
}

/** Runs a test with a real home that holds a small project and a folder of notes. */
export async function withHome(test: (home: string) => void | Promise<void>): Promise<void> {
  const home = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    for (const folder of ["project/.git", "project/src", "project/dist", "notes"]) {
      Deno.mkdirSync(`${home}/${folder}`, { recursive: true });
    }
    for (const file of ["project/.git/HEAD", "project/README.md", "project/src/a.ts", "notes/a.md"]) {
      Deno.writeTextFileSync(`${home}/${file}`, "one\ntwo\n");
    }
    await test(home);
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
