import { assertEquals } from "@std/assert";
import { auditFiles, CLAUDE, CODEX, finds, GEMINI, hookIn, passes } from "./support.ts";

const on = (file: string, event: string) => (source: string, args = "") =>
  hookIn(file, event, `uv run SCRIPT ${args}`, "hook.py", `import json, os, sys\n${source}\n`);
const claude = on(CLAUDE, "PreToolUse");
const codex = on(CODEX, "PreToolUse");
const claudeStop = on(CLAUDE, "Stop");
const main = (...lines: string[]) => `def main():\n    ${lines.join("\n    ")}\nif __name__ == "__main__":\n    main()`;

passes("a reason on stderr", codex(main('print("No.", file=sys.stderr)', "sys.exit(2)")));
passes("a reason from a logger", codex(main('log.error("No.")', "raise SystemExit(2)")));
finds("a reason on stdout", codex(main('print(f"No, not {x}.")', "sys.exit(2)")), [
  "silent-block",
  "error",
  "hook.py:4",
]);
finds("a status that main returns", codex("def main():\n    return 2 if bad() else 0\nsys.exit(main())"), [
  "silent-block",
  "error",
]);
finds("a refusal by exit 1", claude('if bad():\n    sys.stderr.write("Denied.")\n    sys.exit(1)'), [
  "ignored-exit",
  "error",
  "hook.py:4",
]);
passes(
  "a failure by exit 1",
  claude(
    'try:\n    json.load(sys.stdin)\nexcept ValueError:\n    print("Rejected.", file=sys.stderr)\n    sys.exit(1)',
  ),
);

const DENIAL = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", ' +
  '"permissionDecisionReason": why}}';
passes("Claude's denial on Claude", claude(`print(json.dumps(${DENIAL}))`));
finds("Claude's denial on Gemini", on(GEMINI, "BeforeTool")(`json.dump(${DENIAL}, sys.stdout)`), [
  "ignored-output",
  "error",
  "hook.py:2",
]);
finds("a field that is added later", codex(`out = ${DENIAL}\nout["note"] = 1\nprint(json.dumps(out))`), [
  "ignored-output",
  "error",
  "hook.py:3",
]);
passes("JSON that goes to a file", codex('with open("log", "a") as f:\n    json.dump({"note": 1}, f)'));
finds("an answer by way of a module and a keyword", {
  ...claude(
    'from lib.out import say\ndef answer(why, verdict="block"):\n    say({"decision": verdict, "reason": why})\nanswer("No.", verdict="deny")',
  ),
  "lib/out.py": "import json\ndef say(value):\n    print(json.dumps(value))\n",
}, ["ignored-output", "error", "hook.py:4"]);

const ONLY_ON_CLAUDE = 'if os.environ.get("CLAUDECODE") != "1":\n    sys.exit(0)\n';
passes("an answer behind another harness's variable", codex(`${ONLY_ON_CLAUDE}print(json.dumps({"note": 1}))`));

const SUBCOMMANDS = 'if len(sys.argv) > 1 and sys.argv[1] in ("list", "show"):\n    print(json.dumps({"items": []}))';
passes("another subcommand", codex(SUBCOMMANDS, "hook"));
finds("the registered subcommand", codex(SUBCOMMANDS, "list"), ["ignored-output", "error"]);
passes(
  "a flag from argparse",
  codex('args = parser.parse_args()\nif args.list:\n    print(json.dumps({"items": []}))'),
);

finds("a variable that no harness sets", claude('run(os.environ["CLAUDE_TOOL_INPUT"])'), ["unset-variable", "error"]);
finds("the same with a default", claude('run(os.getenv("CLAUDE_TOOL_INPUT", "{}"))'), ["unset-variable", "warning"]);
passes(
  "a folder with the payload to fall back on",
  codex('root = os.environ.get("CLAUDE_PROJECT_DIR") or data["cwd"]'),
);

const BLOCK = 'print(json.dumps({"decision": "block", "reason": "Go on."}))';
finds("a Stop hook that always blocks", claudeStop(main(BLOCK)), ["endless-stop", "error", "hook.py:3"]);
passes("one that knows it has blocked before", claudeStop(main('if data.get("stop_hook_active"): return', BLOCK)));

Deno.test("a script that cannot be parsed is listed, and not blamed", async () => {
  const { findings, notAnalysed } = await auditFiles(claude("def ("));
  assertEquals([findings, notAnalysed], [[], [{ subject: "hook.py", reason: "could not be parsed" }]]);
});
