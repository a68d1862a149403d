import { resolve } from "@std/path/posix";
import { BelayError, messageOf, UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { asAnnotations, asMarkdown, asText } from "../features/verify/report.ts";
import { type Verification, verifyChange } from "../features/verify/verify.ts";
import { WORK_KINDS } from "../model/findings.ts";
import type { Command, CommandContext } from "./command.ts";
import { commandRunner } from "./running.ts";

export const command: Command = {
  summary: "Check the changes since a git ref, and look for bent tests, as in CI",
  access: "runs",
  usage: "--base <ref>",
  details: "It needs no session. In GitHub Actions it also writes the job's summary and annotations.",
  flags: {
    base: { value: "ref", help: "Compare with the commit at which this branch left that ref (the merge base)" },
    kind: { value: "kind", help: "fix (the default), feature or refactor. A refactor needs no failing test" },
    strict: { help: "Exit with 1 for open findings too" },
  },
  async run(context) {
    const strict = context.flag("strict");
    const inActions = context.env.get("GITHUB_ACTIONS") === "true";
    const verification = await (inActions ? withWorkflowCommandsOff(context, verify) : verify(context));
    if (inActions) context.stream(asAnnotations(verification, strict).map((line) => `${line}\n`).join(""));
    appendSummary(context, verification);
    const ok = verification.outcome === "verified" || (verification.outcome === "qualified" && !strict);
    // The runner takes `##[` anywhere in a line for the start of a command.
    const text = inActions ? asText(verification).replaceAll("##[", "## [") : asText(verification);
    return { ok, text, json: verification };
  },
};

function verify(context: CommandContext): Promise<Verification> {
  const base = context.option("base");
  if (!base) throw new UsageError("Name the ref to compare with, as in `--base origin/main`.");
  const given = context.option("kind") ?? "fix";
  const kind = WORK_KINDS.find((kind) => kind === given);
  if (!kind) throw new UsageError(`--kind is one of ${WORK_KINDS.join(", ")}, not ${quoted(given)}.`);
  const { cwd, env, stream } = context;
  return verifyChange({ cwd, env, base, kind, runner: commandRunner(context), progress: stream });
}

/** What a check prints must not pass for a command to GitHub's runner. */
async function withWorkflowCommandsOff(context: CommandContext, work: typeof verify): Promise<Verification> {
  const token = crypto.randomUUID();
  context.stream(`::stop-commands::${token}\n`);
  try {
    return await work(context);
  } finally {
    context.stream(`::${token}::\n`);
  }
}

function appendSummary({ cwd, env }: CommandContext, verification: Verification): void {
  const path = env.get("GITHUB_STEP_SUMMARY");
  if (!path) return;
  try {
    Deno.writeTextFileSync(resolve(cwd, path), asMarkdown(verification), { append: true });
  } catch (cause) {
    throw new BelayError(`Cannot write the summary to ${path}: ${messageOf(cause)}`, { cause });
  }
}
