import { assertEquals, assertStringIncludes } from "@std/assert";
import { audit, type AuditReport } from "../../../lib/features/audit/audit.ts";
import type { AuditSeverity } from "../../../lib/features/audit/finding.ts";
import type { RuleId } from "../../../lib/features/audit/rules.ts";
import { inScratch, writeFiles } from "../../support/scratch.ts";

export type Files = Record<string, string>;

/** A finding's rule, severity and, where they matter, the start of its place and a part of its text. */
export type Expected = [rule: RuleId, severity: AuditSeverity, place?: string, text?: string];

export const CLAUDE = ".claude/settings.json";
export const CODEX = ".codex/hooks.json";
export const GEMINI = ".gemini/settings.json";
export const HOOK = ".claude/hooks/guard.js";

export const TIMER = `const timer = setTimeout(() => {
  console.log(JSON.stringify({ continue: true }));
  process.exit(1);
}, 5000);
`;

export const json = (value: unknown) => JSON.stringify(value, null, 2);

/** A config with one handler, whose `command` is on line 8 if there is no matcher. */
export function config(event: string, handler: object = {}, matcher?: string): string {
  return json({
    hooks: { [event]: [{ hooks: [{ type: "command", command: "true", timeout: 10, ...handler }], matcher }] },
  });
}

export function geminiConfig(event: string, handler: object = {}, matcher?: string): string {
  return config(event, { timeout: 10_000, ...handler }, matcher);
}

/** The hook script, registered with each harness. */
export const onClaude = (event = "PreToolUse", prefix = "") => ({
  [CLAUDE]: config(event, { command: `${prefix}node "$CLAUDE_PROJECT_DIR/${HOOK}"` }),
});
export const onCodex = (event = "PreToolUse", prefix = "") => ({
  [CODEX]: config(event, { command: `${prefix}node "$(git rev-parse --show-toplevel)/${HOOK}"` }),
});
export const onGemini = (event = "BeforeTool") => ({
  [GEMINI]: geminiConfig(event, { command: `node $GEMINI_PROJECT_DIR/${HOOK}` }),
});

/** A script and its registration. `command` has `SCRIPT` where the script's path goes. */
export function hookIn(configFile: string, event: string, command: string, name: string, source: string): Files {
  const root = { [CODEX]: "$(git rev-parse --show-toplevel)", [GEMINI]: "${GEMINI_PROJECT_DIR}" }[configFile];
  const handler = { command: command.replace("SCRIPT", () => `"${root ?? "$CLAUDE_PROJECT_DIR"}/${name}"`) };
  return { [configFile]: (configFile === GEMINI ? geminiConfig : config)(event, handler), [name]: source };
}

export async function auditFiles(files: Files, prepare?: (folder: string) => unknown): Promise<AuditReport> {
  let report!: AuditReport;
  await inScratch(async (folder) => {
    writeFiles(folder, files);
    await prepare?.(folder);
    report = audit(folder);
  });
  return report;
}

/** Tests that these files give exactly these findings. */
export function finds(name: string, files: Files, ...expected: Expected[]): void {
  Deno.test(name, async () => {
    const { findings } = await auditFiles(files);
    assertEquals(
      findings.map(({ rule, severity }) => [rule, severity]),
      expected.map((each) => each.slice(0, 2)),
      json(findings),
    );
    for (const [index, [, , place = "", text = ""]] of expected.entries()) {
      const { file, line, message, fix } = findings[index]!;
      assertStringIncludes(`${file}:${line}`, place);
      assertStringIncludes(`${message} ${fix}`, text);
    }
  });
}

export function passes(name: string, files: Files): void {
  finds(name, files);
}
