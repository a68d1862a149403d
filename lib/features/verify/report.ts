/** A verification as a terminal, a job summary and a pull request's diff show it. */
import { maskSecrets } from "../../base/secrets.ts";
import { bullets, lines, oneLine, plural, quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { Verification } from "./verify.ts";

const SHOWN_FAILURES = 20;

function headline({ outcome, kind, base, findings, newFailures }: Verification): string {
  const subject = `the ${kind} against ${quoted(base)}`;
  if (outcome === "failed") return `Failed: ${subject} has ${plural(newFailures.length, "new failure")}.`;
  if (outcome === "qualified") return `Qualified: ${subject} has ${plural(findings.length, "open finding")}.`;
  return `Verified: ${subject}.`;
}

function failureLines({ newFailures }: Verification): string[] {
  const shown = newFailures.slice(0, SHOWN_FAILURES).map((name) => `New failure: ${quoted(name)}`);
  const hidden = newFailures.length - shown.length;
  return hidden ? [...shown, `And ${hidden} more.`] : shown;
}

function findingLine({ kind, path, message }: WorkFinding): string {
  return `${kind}${path ? ` (${oneLine(path)})` : ""}: ${message}`;
}

export function asText(verification: Verification): string {
  const { findings, notes } = verification;
  return lines(
    headline(verification),
    bullets([...failureLines(verification), ...findings.map(findingLine)]),
    ...notes,
  );
}

export function asMarkdown(verification: Verification): string {
  const { findings, notes } = verification;
  const rows = findings.map(({ kind, path = "", message }) => `| \`${kind}\` | ${inert(path)} | ${inert(message)} |`);
  const blocks = [
    "## Belay",
    `**${inert(headline(verification))}**`,
    bullets(failureLines(verification).map(inert)),
    rows.length > 0 && lines("| Finding | File | What Belay saw |", "| --- | --- | --- |", ...rows),
    notes.map(inert).join(" "),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Text that Markdown shows as it is. `&lt;` is how `quoted` has already written a `<`. */
function inert(text: string): string {
  return oneLine(maskSecrets(text), 2000).replace(/&(?!lt;)|[\\`*_[\]<>|~$#@!]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

/** GitHub's workflow commands, which put each finding beside its file. */
export function asAnnotations(verification: Verification, strict: boolean): string[] {
  const level = strict ? "error" : "warning";
  const failures = failureLines(verification).map((line) => `::error title=Belay::${commandData(line)}`);
  const findings = verification.findings.map(({ kind, path, message }) => {
    const file = path ? `file=${commandProperty(path)},` : "";
    return `::${level} ${file}title=${commandProperty(`Belay: ${kind}`)}::${commandData(message)}`;
  });
  return [...failures, ...findings];
}

/** An annotation is plain text, so the `&lt;` that `quoted` writes would be shown as it stands. */
function commandData(text: string): string {
  return text.replaceAll("&lt;", "<").replace(/[%\r\n]/g, encodeURIComponent);
}

function commandProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
