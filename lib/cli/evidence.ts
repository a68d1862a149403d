import { commandLine } from "../base/command_line.ts";
import { UsageError } from "../base/errors.ts";
import { lines, shellWord } from "../base/text.ts";
import { unsettledChildren } from "../session/children.ts";
import { spawnAttempts } from "../features/subagents/attempts.ts";
import { recordEvidence } from "../features/subagents/record.ts";
import { resolveEvidence } from "../features/subagents/resolve.ts";
import { describeAttempt, nameOf, notRecorded, ownCommandsNote, recorded } from "../features/subagents/wording.ts";
import type { Command } from "./command.ts";
import { commandRunner, progressOf, rootSession } from "./running.ts";

const SHOWN_ATTEMPTS = 20;

const record: Command = {
  summary: "Run the checks, and print the receipt that a subagent's report must name",
  access: "runs",
  usage: "[check names] [-- <command>]",
  details: "Without names it runs every check. A command of your own counts only where the project has no checks.",
  args: [0, Infinity],
  takesRest: true,
  async run(context) {
    const { flaw, findings, path, receipt, hasUnsettled } = await recordEvidence(context.session(), {
      cwd: context.cwd,
      names: context.args,
      command: commandLine(context.rest).trim(),
      recordCommand: context.hint("evidence record"),
      runner: commandRunner(context),
      progress: progressOf(context),
    });
    const settle = hasUnsettled ? context.hint(`evidence resolve --receipt ${shellWord(path)}`) : undefined;
    return {
      ok: !flaw,
      text: lines(`Receipt: ${path}`, flaw ? notRecorded(flaw) : recorded(findings, settle)),
      json: { passed: !flaw, receipt: path, results: receipt.results, findings },
    };
  },
};

const resolve: Command = {
  summary: "Supply a receipt for subagents that ended without one",
  access: "records",
  usage: "--receipt <path> [subagent id]",
  args: [0, 1],
  flags: { receipt: { value: "path", help: "A passing receipt from after the subagent's last edit" } },
  async run(context) {
    const path = context.option("receipt");
    if (!path) throw new UsageError(`Pass --receipt <path>. \`${context.hint("evidence record")}\` makes one.`);
    const { settled, unsettled } = await resolveEvidence(rootSession(context), path, context.cwd, context.args[0]);
    const text = lines(
      ...settled.map(({ child, proof: { ownCommands } }) =>
        lines(`Settled the ${nameOf(child)}.`, ownCommands.length > 0 && ownCommandsNote(child, ownCommands))
      ),
      ...unsettled.map(({ child, flaw }) => `The ${nameOf(child)} is still unresolved. ${flaw}`),
      unsettled.length > 0 && `Next: get \`${context.hint("evidence record")}\` to pass.`,
    );
    const json = {
      settled: settled.map(({ child }) => child.id),
      unresolved: unsettled.map(({ child, flaw }) => ({ id: child.id, flaw })),
    };
    return { ok: !unsettled.length, text, json };
  },
};

const list: Command = {
  summary: "Show the unresolved subagents, and the models tried for each role",
  access: "reads",
  run(context) {
    const session = context.sessionToRead();
    const unresolved = session ? unsettledChildren(session, session.work()) : [];
    const attempts = session ? spawnAttempts(session).read() : [];
    const text = lines(
      !unresolved.length && "No subagent has unresolved evidence.",
      ...unresolved.map((child) => `Unresolved: ${nameOf(child)}`),
      ...attempts.slice(-SHOWN_ATTEMPTS).map(describeAttempt),
    );
    return { text, json: { unresolved: unresolved.map(({ id, type }) => ({ id, type })), attempts } };
  },
};

export const command: Command = {
  summary: "Record that a subagent's work passes the checks",
  subcommands: { record, resolve, list },
};
