import type { Env } from "../base/env.ts";
import { messageOf, UsageError } from "../base/errors.ts";
import { belayCommand } from "../base/executable.ts";
import { writeAll } from "../base/files.ts";
import { maskSecrets } from "../base/secrets.ts";
import { fitFor, lines, printable } from "../base/text.ts";
import { VERSION } from "../base/version.ts";
import { remedyFor } from "../session/session.ts";
import { StateError } from "../state/store.ts";
import { type Call, parseCall } from "./arguments.ts";
import type { CommandTable, Result } from "./command.ts";
import { makeContext } from "./context.ts";
import { commandHelp, overview } from "./help.ts";

/** Runs one command line and gives the exit status: 0 for success, 1 for refused or failed, 2 for a wrong call. */
export async function runCli(argv: string[], commands: CommandTable, env: Env): Promise<number> {
  const end = argv.indexOf("--");
  const wantsJson = (end < 0 ? argv : argv.slice(0, end)).includes("--json");
  const notes: string[] = [];
  try {
    const call = await parseCall(argv, commands);
    const result = await perform(call, commands, env, notes);
    print(Deno.stdout, wantsJson ? asJson(result, notes) : asText(result, notes));
    return result.ok === false ? 1 : 0;
  } catch (error) {
    const remedy = error instanceof StateError && `Next: ${belayCommand(env, { trustPath: true })} ${remedyFor(error)}`;
    const message = lines(printable(messageOf(error)), remedy);
    if (wantsJson) print(Deno.stdout, JSON.stringify({ ok: false, error: message }, null, 2));
    else print(Deno.stderr, `belay: ${message}`);
    return error instanceof UsageError ? 2 : 1;
  }
}

async function perform(call: Call, commands: CommandTable, env: Env, notes: string[]): Promise<Result> {
  if (call.flags.version) return { text: `belay ${VERSION}`, json: { version: VERSION } };
  if (!call.command) return await overview(commands);
  if (call.flags.help) return commandHelp(call.name, call.command);
  if (!call.command.run) throw new UsageError(`Name a subcommand.\n\n${commandHelp(call.name, call.command).text}`);
  return await call.command.run(makeContext(call, commands, env, notes));
}

function asText({ text, bare }: Result, notes: string[]): string {
  const parts = bare ? [text] : [...notes, text];
  return fitFor(Deno.stdout, parts.join("\n"));
}

function asJson({ json }: Result, notes: string[]): string {
  const hasNote = notes.length > 0 && !Array.isArray(json);
  const body = hasNote ? { ...json, note: notes.join(" ") } : json;
  return JSON.stringify(body, maskCommands, 2);
}

/** Checks, criteria and jobs keep their real commands, which may hold a secret. */
function maskCommands(key: string, value: unknown): unknown {
  const isCommand = typeof value === "string" && (key === "command" || key === "run");
  return isCommand ? maskSecrets(value) : value;
}

function print(target: typeof Deno.stdout, text: string): void {
  try {
    if (text) writeAll(target, text.endsWith("\n") ? text : `${text}\n`);
  } catch (error) {
    // The reader has seen enough, as `head` has.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
