import { assertEquals } from "@std/assert";
import { audit } from "../../../lib/features/audit/audit.ts";
import { renderText } from "../../../lib/features/audit/text.ts";
import { inScratch, writeFiles } from "../../support/scratch.ts";
import { auditFiles, CLAUDE, CODEX, config, finds, HOOK, hookIn, onClaude, passes } from "./support.ts";

const UNREADABLE = {
  "larger than 1 MiB": "a;\n".repeat(400_000),
  "binary": "\0\x01\x02",
  "minified": "a();".repeat(2000),
  "too complex": "[\n".repeat(100_000),
};
for (const [reason, source] of Object.entries(UNREADABLE)) {
  Deno.test(`a script that is ${reason} is listed and left`, async () => {
    const { findings, notAnalysed } = await auditFiles({ ...onClaude(), [HOOK]: source });
    assertEquals([findings, notAnalysed], [[], [{ subject: HOOK, reason }]]);
  });
}

const NESTED = {
  "a.sh": `x=${"$(jq .a\\\n ".repeat(40)}${")".repeat(40)}`,
  "a.py": `x = ${"[\n".repeat(2000)}${"]".repeat(2000)}`,
};
for (const [name, source] of Object.entries(NESTED)) {
  Deno.test(`${name}, nested past all reason, is listed and left`, async () => {
    const { findings, notAnalysed } = await auditFiles(hookIn(CLAUDE, "Stop", "uv run SCRIPT", name, source));
    assertEquals([findings, notAnalysed.map(({ subject }) => subject)], [[], [name]]);
  });
}

Deno.test("a link is followed inside the folder and not out of it", () =>
  inScratch((folder) => {
    writeFiles(folder, { "secret.json": "{ secret", [`project/${CODEX}.real`]: "{", "project/.claude/.keep": "" });
    Deno.symlinkSync("../../secret.json", `${folder}/project/${CLAUDE}`);
    Deno.symlinkSync("hooks.json.real", `${folder}/project/${CODEX}`);
    Deno.symlinkSync(".", `${folder}/project/loop`);
    const { findings, notAnalysed } = audit(`${folder}/project`);
    assertEquals(findings.map(({ file }) => file), [CODEX]);
    assertEquals(notAnalysed, [{ subject: CLAUDE, reason: "outside the audited folder" }]);
  }));

Deno.test("a pipe in a script's place is not opened", async () => {
  const { notAnalysed } = await auditFiles(
    { ...onClaude(), ".claude/hooks/.keep": "" },
    (folder) => new Deno.Command("mkfifo", { args: [`${folder}/${HOOK}`] }).output(),
  );
  assertEquals(notAnalysed, [{ subject: HOOK, reason: "not a readable regular file" }]);
});

Deno.test("the search of a deep tree ends, and says so", async () => {
  const { findings, notAnalysed } = await auditFiles({ ["a/".repeat(40) + CLAUDE]: "{" });
  assertEquals([findings, notAnalysed], [[], [{ subject: ".", reason: "searched 10 levels deep only" }]]);
});

Deno.test("a config cannot drive the terminal", async () => {
  const report = await auditFiles({ [`a\x1b[2J\nb/${CLAUDE}`]: config("\x1b[31mRed\n") });
  const text = renderText(report, (_, text) => text);
  assertEquals([text.includes("\x1b"), text.split("\n")[0]], [false, `a b/${CLAUDE}:3: error unknown-event (claude)`]);
});

finds("endless nesting in a config", { [CLAUDE]: "[".repeat(200_000) }, ["config-dropped", "error"]);
passes("a matcher that would backtrack for ever", { [CLAUDE]: config("PostToolUse", {}, "(.*)*(.*)*(.*)*!") });
passes("imports and names that go in circles", {
  ...onClaude(),
  [HOOK]: 'const b = require("./b.js"); let x = y, y = x; const f = () => f(); process.exit(b.code ?? x ?? f());',
  ".claude/hooks/b.js": 'module.exports = require("./guard.js");',
});
