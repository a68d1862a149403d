/** Recognises a call whose exit status is that of the project's checks. */
import { resolve } from "@std/path/posix";
import { realPath } from "../../base/folders.ts";
import type { Check } from "../../model/pins.ts";

/** A `cd` to a folder that needs no expansion, bare or in quotes. */
const LEADING_CD = /^cd (?:([\w@%+=:,./-]+)|'([^']*)'|"([^"$`\\]*)") && /;
/** With these, the status depends on the shell's options, or is that of one part alone. */
const HIDES_STATUS = /[|;\n]|(?<![&>])&(?![&>])/;

/** The command without its leading `cd`, and the folder in which that rest runs. */
export function withoutCd(command: string, cwd: string): { rest: string; folder: string } {
  const text = command.trim();
  const [cd = "", ...spellings] = LEADING_CD.exec(text) ?? [];
  return { rest: text.slice(cd.length), folder: resolve(cwd, spellings.find(Boolean) ?? ".") };
}

/** The checks that `command` runs, if it runs nothing else: one check, or several joined by `&&`. */
export function checksRunBy(command: string, cwd: string, root: string, checks: Check[]): Check[] {
  const { rest, folder } = withoutCd(command, cwd);
  if (HIDES_STATUS.test(rest)) return [];
  const here = checks.filter((check) => realPath(resolve(root, check.cwd ?? ".")) === realPath(folder));
  const longestFirst = here.toSorted((left, right) => right.command.length - left.command.length);
  const found: Check[] = [];
  let remaining = asSteps(rest);
  while (remaining) {
    const check = longestFirst.find((check) => remaining.startsWith(asSteps(check.command)));
    if (!check) return [];
    found.push(check);
    remaining = remaining.slice(asSteps(check.command).length);
  }
  return found;
}

/** Where standard error goes makes no difference to the status. */
function asSteps(command: string): string {
  return `${command} && `.replaceAll(" 2>&1 && ", " && ");
}
