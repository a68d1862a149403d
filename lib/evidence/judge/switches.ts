/** The marks that switch tests off, for where no run can count the tests that they leave out. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { codeTokensOf } from "../findings/tokens.ts";
import type { TestEdit } from "./assertions.ts";

/** It may leave out nothing today, and will leave out the next test. */
const FOCUS = /(?:\b(?:it|test|describe|suite|context) (?:\. only|\[ ["'`]only["'`] \])|^f(?:it|describe)) \( ["'`]/gm;
const SKIP =
  /(?:^|[@[] |\b(?:t|it|test|describe|this|self|mark|pytest|unittest) \. |-> )(?:skip|Skip|Skipf|SkipNow|skipTest|xit|xtest|xdescribe|xcontext|pending|todo|xfail|Disabled|Ignore|ignore|markTestSkipped|markTestIncomplete|GTEST_SKIP|XCTSkip)\b(?! [=:])|\bDISABLED_\w+/gm;

/** `areCounted` says that a check gives each test's result, so that runs show what is skipped. */
export function switchedOffTests(edits: TestEdit[], areCounted: boolean): WorkFinding[] {
  return (areCounted ? [FOCUS] : [FOCUS, SKIP]).flatMap((pattern): WorkFinding[] => {
    const files = edits.map(({ path, before = "", after = "" }) => ({
      path,
      before: codeOf(path, before).match(pattern) ?? [],
      after: codeOf(path, after).match(pattern) ?? [],
    }));
    const gained = files.reduce((sum, { before, after }) => sum + after.length - before.length, 0);
    const file = files.find(({ before, after }) => after.length > before.length);
    if (gained <= 0 || !file) return [];
    const mark = file.after.at(-1)!.replace(/\( ["'`]$| /g, "");
    return [{ kind: "tests-changed", path: file.path, message: `${quoted(mark)} was added, which leaves tests out.` }];
  });
}

const EXITS_WELL = /\b_?[eE]xit!? \( (?:0 |EXIT_SUCCESS )?\)/g;
const IS_PROGRAM = /\b(?:main|__main__|argv|ARGV|[aA]rgs)\b|^#!/;

/** Code that is no program's entry point, and now ends the process with success, ends the tests that load it too. */
export function earlyExits(source: TestEdit[]): WorkFinding[] {
  return source.flatMap(({ path, before = "", after = "" }): WorkFinding[] => {
    const exitsIn = (text: string) => codeOf(path, text).match(EXITS_WELL)?.length ?? 0;
    if (IS_PROGRAM.test(after) || exitsIn(after) <= exitsIn(before)) return [];
    const message = "New source ends the process with success, and no check says whether its tests ran to their end.";
    return [{ kind: "tests-changed", path, message }];
  });
}

/** Line by line, with a space between each two tokens. A string is cut down to its first word. */
function codeOf(path: string, text: string): string {
  const lines = Map.groupBy(codeTokensOf(path, text), ({ line }) => line).values();
  const spelled = (text: string) => /^["'`]\w*["'`]?/.exec(text)?.[0] ?? text;
  return [...lines].map((tokens) => tokens.map(({ text }) => spelled(text)).join(" ")).join("\n");
}
