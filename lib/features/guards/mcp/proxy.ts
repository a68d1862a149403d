import { LATE, within } from "../../../base/deadline.ts";
import { BelayError, messageOf } from "../../../base/errors.ts";
import { quoted } from "../../../base/text.ts";
import type { GuardCaller } from "../commands.ts";
import { Relay } from "./relay.ts";
import { eachLine, writeLine } from "./stdio.ts";

/** How long a server may take to end once its input has, and again once it has been asked to. */
const GRACE_MS = 2000;

/** Runs a stdio MCP server behind the guards until either side ends. True unless the server failed by itself. */
export async function guardServer(
  [program = "", ...args]: string[],
  caller: () => GuardCaller,
  name?: string,
): Promise<boolean> {
  const server = start(program, args);
  const input = server.stdin.getWriter();
  const relay = new Relay(
    {
      toClient: writeLine,
      // A server that has stopped reading is about to end, which ends the guard too.
      toServer: (line) => input.write(new TextEncoder().encode(`${line}\n`)).catch(() => {}),
    },
    caller,
    name,
  );
  const signal = (name: Deno.Signal) => {
    try {
      server.kill(name);
    } catch { /* It has ended already. */ }
  };
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"] as const) Deno.addSignalListener(name, () => signal(name));

  const served = eachLine(server.stdout, (line) => relay.fromServer(line));
  const asked = eachLine(Deno.stdin.readable, (line) => relay.fromClient(line));
  try {
    const ended = await Promise.race([server.status, asked, served.then(() => server.status)]);
    if (!ended) input.close().catch(() => {});
    await within(GRACE_MS, Promise.all([served, server.status]));
    return ended?.success ?? true;
  } finally {
    signal("SIGTERM");
    if (await within(GRACE_MS, server.status) === LATE) signal("SIGKILL");
  }
}

function start(program: string, args: string[]): Deno.ChildProcess {
  try {
    return new Deno.Command(program, { args, stdin: "piped", stdout: "piped", stderr: "inherit" }).spawn();
  } catch (cause) {
    throw new BelayError(`Cannot start the MCP server ${quoted(program)}: ${messageOf(cause)}`, { cause });
  }
}
