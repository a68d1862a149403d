import { CLAUDE, CODEX, config, type Files, finds, HOOK, json, onClaude, passes, TIMER } from "./support.ts";

const LIB = ".claude/hooks/lib";
const DETECTORS = `${LIB}/violation-patterns.js`;
const POLICIES = ".claude/codex-mcp-guard/policies.json";
const FIELDS = 'what_happened: "a", why: "b", agent_must_report: ["c"], agent_must_wait: "d", user_summary: "e"';
const HEAD = `const fs = require("fs");
const { parseHook } = require("./lib/runtime.js");
const { emit, instructAndWait } = require("./lib/instruct-and-wait");
const payload = parseHook(fs.readFileSync(0, "utf8")), command = payload.toolInput.command;
`;
const LIBRARY = {
  [`${LIB}/runtime.js`]: `exports.parseHook = (raw) => {
    if (!process.env.COC_RUNTIME) throw new Error("unset");
    return JSON.parse(raw);
  };`,
  [`${LIB}/instruct-and-wait.js`]: `function instructAndWait(finding) {
    process.stderr.write(finding.user_summary);
    return finding.severity === "block" ? { json: {}, exitCode: 2 } : { json: { continue: true }, exitCode: 0 };
  }
  function emit(finding) {
    const answer = instructAndWait(finding);
    console.log(JSON.stringify(answer.json));
    process.exit(answer.exitCode);
  }
  module.exports = { emit, instructAndWait };`,
};

const emits = (severity: string, fields = FIELDS) => `emit({ severity: "${severity}", ${fields} });`;

/** A project that follows the convention. `body` starts on line 9 of its hook. */
function project(body = "", files: Files = {}, timer = TIMER): Files {
  return { ...LIBRARY, ...onClaude("PreToolUse", "COC_RUNTIME=cc "), [HOOK]: timer + HEAD + body, ...files };
}

function withDetector(source: string, name: string, fixtures: string[], files: Files = {}): Files {
  const folder = `.claude/audit-fixtures/violation-patterns/${name}`;
  return project("", {
    [DETECTORS]: source,
    ...Object.fromEntries(fixtures.map((each) => [`${folder}/${each}-a.txt`, ""])),
    ...files,
  });
}

const listing = (...hooks: string[]) => ({
  [POLICIES]: json({ policies: { apply_patch: hooks.map((name) => ({ source_file: name, cc_matchers: ["Edit"] })) } }),
});

passes("a project that follows the convention", project(`if (fs.existsSync("frozen")) ${emits("block")}`));
passes("a project that does not is held to none of it", {
  ...onClaude(),
  [HOOK]: `${TIMER.replace("5000", "9000")}const { tool_input } = JSON.parse(fs.readFileSync(0));
    fs.readdirSync("workspaces");
    if (/sudo/.test(tool_input.command)) { console.error("No."); process.exit(2); }`,
  "scripts/hooks/a.js": "",
  ".claude/wrappers/a.sh.template": "",
});

finds("no fallback", project("", {}, ""), ["no-timeout-fallback", "warning", HOOK]);
finds("a late fallback", project("", {}, `const MS = 8 * 1000;${TIMER.replace("5000", "MS")}`), [
  "timeout-fallback-shape",
  "warning",
  HOOK,
  "5 s",
]);
finds("a fallback that prints nothing", project("", {}, "setTimeout(() => process.exit(1), 5000);"), [
  "timeout-fallback-shape",
  "warning",
  HOOK,
  "continue",
]);
passes(
  "ten seconds at session start",
  project("", onClaude("SessionStart", "COC_RUNTIME=cc "), TIMER.replace("5000", "10000")),
);

finds("a missing field", project(emits("block", FIELDS.replace('why: "b", ', ""))), [
  "incomplete-finding",
  "error",
  `${HOOK}:9`,
  "has no why,",
]);
finds("nothing to report", project(emits("advisory", FIELDS.replace('["c"]', "[]"))), [
  "incomplete-finding",
  "warning",
  HOOK,
  "has no agent_must_report,",
]);
passes("fields that are spread in", project(`const rest = { ${FIELDS} }; ${emits("advisory", "...rest")}`));
passes("fields that cannot be seen", project(emits("advisory", "...payload.finding")));

finds("a block under a match", project(`if (/sudo/.test(command)) ${emits("block")}`), [
  "regex-block",
  "warning",
  `${HOOK}:9`,
]);
finds(
  "a block after a match",
  project(`(() => { const m = command.match(/sudo/); if (!m) return; ${emits("block")} })();`),
  ["regex-block", "warning"],
);
finds(
  "a block through helpers",
  project(`const bad = (text) => ALL.some((each) => each.test(text));
function refuse() { ${emits("block")} }
if (bad(command)) refuse();`),
  ["regex-block", "warning", `${HOOK}:11`],
);
passes("a halt under a match", project(`if (/sudo/.test(command)) ${emits("halt-and-report")}`));
passes(
  "a block that the disk confirms",
  project(`const locked = fs.existsSync("a"); if (/sudo/.test(command) && locked) ${emits("block")}`),
);
passes(
  "a block after an exemption",
  project(`(() => { if (/^ls/.test(command)) return; if (payload.late) ${emits("block")} })();`),
);

finds("a halt of its own", project('console.error("No."); process.exit(2);'), ["raw-halt", "warning", `${HOOK}:9`]);
finds("a silent halt is one finding", project("if (command) process.exit(2);"), ["silent-block", "warning"]);
passes(
  "an exit with the emitter's status",
  project(`const out = instructAndWait({ severity: "block", ${FIELDS} }); process.exit(out.exitCode);`),
);

passes(
  "an exit right after the emitter",
  project(`instructAndWait({ severity: "block", ${FIELDS} }); process.exit(2);`),
);

passes(
  "a status that an earlier branch has handed to the emitter",
  project(`const result = command ? { code: 2 } : { code: 0 };
if (result.code === 2) { const out = instructAndWait({ severity: "block", ${FIELDS} }); process.exit(out.exitCode); }
process.exit(result.code);`),
);

finds("a payload parsed by hand", project("", { [HOOK]: `${TIMER}JSON.parse(fs.readFileSync(0));` }), [
  "raw-payload",
  "warning",
]);
finds("no runtime", project("", onClaude()), ["runtime-unset", "error", `${CLAUDE}:8`, "COC_RUNTIME=cc"]);
finds("another harness's runtime", project("", onClaude("PreToolUse", "COC_RUNTIME=codex ")), [
  "runtime-unset",
  "error",
]);
passes(
  "a runtime from the settings",
  project("", { [CLAUDE]: json({ ...JSON.parse(onClaude()[CLAUDE]), env: { COC_RUNTIME: "cc" } }) }),
);
passes(
  "a runtime from the wrapper",
  project("", {
    [`${LIB}/codex-hook-runtime.js`]: "process.exit(2);",
    [CODEX]: config("PreToolUse", {
      command: `cd "$(git rev-parse --show-toplevel)" && node ${LIB}/codex-hook-runtime.js ${HOOK}`,
    }),
  }),
);

const walk = (filter: string) =>
  project(`const all = path.join(payload.cwd, "workspaces");\nfs.readdirSync(all).filter((name) => ${filter});`);
finds("a walk that skips nothing", walk("name"), ["workspace-walk", "warning", `${HOOK}:10`]);
finds("a walk that skips one kind", walk('name !== "instructions"'), [
  "workspace-walk",
  "warning",
  HOOK,
  "not skip folders that start",
]);
passes("a walk that skips both", walk('name !== "instructions" && !name.startsWith("_")'));
passes("a walk inside one workspace", project('fs.readdirSync(path.join("workspaces", name));'));

const commandDetector = (skip: string) =>
  `function detectTarget(command) {
  const target = command.match(/--to (\\S+)/)?.[1];
  ${skip}
  return target ? { severity: "halt-and-report" } : null;
}`;
const SKIPPING = commandDetector('if (target?.includes("$")) return null;');
const TEXT_DETECTOR = 'const detectBoast = (text) => /flawless/.test(text) ? { severity: "advisory" } : null;';
const ALL = ["clean", "flag", "skip"];
passes("a command detector that skips variables", withDetector(SKIPPING, "detectTarget", ALL));
finds("one that does not", withDetector(commandDetector(""), "detectTarget", ALL), [
  "unskipped-variable",
  "warning",
  `${DETECTORS}:1`,
]);
finds("no variable fixture", withDetector(SKIPPING, "detectTarget", ["clean", "flag"]), [
  "detector-fixtures",
  "warning",
  DETECTORS,
  "no skip-*",
]);
finds(
  "a detector that blocks on a match",
  withDetector(SKIPPING.replace("halt-and-report", "block"), "detectTarget", ALL),
  ["regex-block", "warning", `${DETECTORS}:4`],
);
finds("a text detector with no probe", withDetector(TEXT_DETECTOR, "detectBoast", ["clean", "flag"]), [
  "detector-probe",
  "warning",
]);
passes(
  "a probe in its comment",
  withDetector(`// Probe: claims-review\n${TEXT_DETECTOR}`, "detectBoast", ["clean", "flag"]),
);
passes(
  "a probe in its rule",
  withDetector(TEXT_DETECTOR, "detectBoast", ["clean", "flag"], {
    ".claude/rules/a.md": "The claims probe backs detectBoast.",
  }),
);

finds(
  "an exported detector of another name",
  withDetector(`${SKIPPING.replace("detectTarget", "findTarget")}\nmodule.exports = { findTarget };`, "findTarget", []),
  ["detector-fixtures", "warning", DETECTORS, "findTarget"],
);

finds("a variant with no base", project("", { ".claude/variants/py/hooks/other.js": "" }), [
  "orphan-variant",
  "warning",
  "other.js",
]);
passes("a variant with a base", project("", { ".claude/variants/py/hooks/guard.js": "" }));
finds("a wrapper template", project("", { ".claude/wrappers/a.sh.template": "" }), ["wrapper-template", "warning"]);
finds("the old folder", project("", { "scripts/hooks/a.js": "" }), ["obsolete-location", "warning"]);

const REJECTIONS = {
  "an exit": 'function check() { console.error("No."); process.exit(3); } check();',
  "a returned status": 'const check = () => ({ exitCode: 2 }); console.error("No."); process.exit(check().exitCode);',
  "an error result": "function check() { return { isError: true, content: [] }; }",
};
for (const [shape, source] of Object.entries(REJECTIONS)) {
  finds(`${shape} that is not listed`, { ...onClaude(), [HOOK]: source, ...listing() }, [
    "policy-missing",
    "error",
    HOOK,
  ]);
  passes(`${shape} that is listed`, { ...onClaude(), [HOOK]: source, ...listing("guard.js") });
}
finds("an emitted block that is not listed", project(emits("block"), listing()), [
  "policy-missing",
  "error",
  `${HOOK}:9`,
]);
passes("a hook that no config names needs no entry", { [HOOK]: REJECTIONS["an exit"], ...listing() });

const rejectingBefore = (matcher: string) => ({
  [CLAUDE]: config("PreToolUse", { command: `node "$CLAUDE_PROJECT_DIR/${HOOK}"` }, matcher),
  [HOOK]: REJECTIONS["an exit"],
  ...listing(),
});
const MARKER = "/**\n * @coc-codex-edit-gate\n */\n";
const OPTED_IN = { ".claude/hooks/other.js": MARKER, ...listing("other.js") };
passes("nor does a hook for a tool that the guard does not wrap", rejectingBefore("Read|Skill"));
passes("nor an edit hook that has not opted in, where others have", { ...rejectingBefore("Edit"), ...OPTED_IN });
finds("an edit hook that has opted in", {
  ...rejectingBefore("Edit"),
  ...OPTED_IN,
  [HOOK]: MARKER + REJECTIONS["an exit"],
}, ["policy-missing", "error"]);
passes("advice needs no entry", project(emits("advisory"), listing()));
finds("an entry with no hook", project("", listing("gone.js")), ["policy-stale", "error", `${POLICIES}:5`]);
finds("policies of another shape", project("", { [POLICIES]: '{"policies": {"shell": [{}]}}' }), [
  "policy-invalid",
  "error",
]);
finds("a status that reaches no exit", project("function check() { return { exitCode: 2 }; }", listing()), [
  "unknown-rejection",
  "warning",
]);
finds("a printed block", {
  ...onClaude(),
  [HOOK]: 'console.log(JSON.stringify({ decision: "block", reason }));',
  ...listing(),
}, ["unknown-rejection", "warning"]);
finds("a verdict of its own making", project("const check = () => ({ blocked: true });", listing()), [
  "unknown-rejection",
  "warning",
]);
