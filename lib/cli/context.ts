import type { Env } from "../base/env.ts";
import { BelayError } from "../base/errors.ts";
import { belayCommand } from "../base/executable.ts";
import { writeAll } from "../base/files.ts";
import { once } from "../base/once.ts";
import { fitFor, oneLine, shellWord } from "../base/text.ts";
import { findNamedSession } from "../features/sessions/binding/find.ts";
import { HARNESS_TITLES } from "../harness/names.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import { recentSessions } from "../session/directory.ts";
import type { Session } from "../session/session.ts";
import type { Call } from "./arguments.ts";
import type { CommandContext, CommandTable } from "./command.ts";

const COLOURS = { green: 32, yellow: 33, red: 31, dim: 2, bold: 1 };

/** `notes` collects what must be said beside the command's own output. */
export function makeContext(call: Call, commands: CommandTable, env: Env, notes: string[]): CommandContext {
  const option = (name: string) => [call.flags[name]].flat().findLast((value) => typeof value === "string");
  const belay = belayCommand(env, { trustPath: true });
  const cwd = once(currentFolder);
  const inAgentShell = shellIdentities(env).length > 0;
  const namedSession = once(() => findNamedSession({ flag: option("session"), env, cwd }, belay));
  // In an agent's shell the session comes by itself, and a hint with a flag would teach the model a needless one.
  let hintedSession = inAgentShell ? undefined : option("session");
  return {
    commands,
    args: call.args,
    rest: call.rest,
    flag: (name) => call.flags[name] === true,
    option,
    get cwd() {
      return cwd();
    },
    env,
    belay,
    hint(words) {
      if (!hintedSession) return `${belay} ${words}`;
      const flag = `--session=${shellWord(hintedSession)}`;
      const withFlag = words.replace(/^\S+/, (verb) => `${verb} ${flag}`);
      return `${belay} ${withFlag}`;
    },
    namedSession,
    session: () => namedSession() ?? refuseToGuess(cwd(), env, belay, inAgentShell),
    sessionToRead: once(() => {
      const named = namedSession();
      if (named || inAgentShell) return named;
      const [newest] = recentSessions(cwd(), env);
      hintedSession = newest?.id;
      if (newest) notes.push(`Showing the newest session here: ${describe(newest)}.`);
      return newest;
    }),
    stream(text) {
      try {
        const output = call.flags.json ? Deno.stderr : Deno.stdout;
        writeAll(output, fitFor(output, text));
      } catch (error) {
        // `belay check | head` must still finish its run and write the receipt.
        if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
      }
    },
    confirm(question) {
      const isInteractive = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
      if (!isInteractive || call.flags.json || inAgentShell) return undefined;
      return confirm(question);
    },
    paint(colour, text) {
      if (!Deno.stdout.isTerminal() || env.get("NO_COLOR")) return text;
      return `\x1b[${COLOURS[colour]}m${text}\x1b[0m`;
    },
  };
}

function currentFolder(): string {
  try {
    return Deno.cwd();
  } catch (cause) {
    throw new BelayError("The current folder no longer exists. Change to one that does.", { cause });
  }
}

function describe({ id, record }: Session): string {
  return `${oneLine(id)} (${HARNESS_TITLES[record.harness]})`;
}

function refuseToGuess(cwd: string, env: Env, belay: string, inAgentShell: boolean): never {
  if (inAgentShell) {
    throw new BelayError(`No hook told this command its session. \`${belay} doctor\` says whether the hooks run.`);
  }
  const [newest] = recentSessions(cwd, env);
  throw new BelayError(
    "This command changes an agent session, and this shell belongs to none. Ask the agent to run it, or pass " +
      `--session <id>.${newest ? ` The newest here is ${describe(newest)}.` : ""}`,
  );
}
