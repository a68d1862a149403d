import { patiently } from "../channel.ts";
import type { Json } from "../driver.ts";
import { harnessCommand } from "../harnesses.ts";
import { type Child, type Place, start } from "../process.ts";

interface Message {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

export interface Client {
  /** Hears a notification, or answers a request. */
  hear(method: string, params: unknown): Json | undefined;
  log(text: string): void;
}

export interface AppServer extends Child {
  call<Result>(method: string, params: Json): Promise<Result>;
}

/** `codex app-server`, the JSON-RPC interface behind Codex's own front ends. Unlike `exec`, it tells what hooks said. */
export async function startAppServer(args: string[], place: Place, client: Client): Promise<AppServer> {
  const calls: PromiseWithResolvers<unknown>[] = [];
  const child = start([...harnessCommand("codex"), ...args, "app-server"], place, {
    stdout: (line) => receive(JSON.parse(line)),
    stderr: client.log,
  });
  child.exited.then((code) => calls.forEach(({ reject }) => reject(new Error(`Codex exited with ${code}.`))));
  const send = (message: Message) => child.write(`${JSON.stringify(message)}\n`);

  function receive({ id, method, params, result, error }: Message) {
    if (method) {
      const answer = client.hear(method, params);
      if (id !== undefined) send({ id, result: answer ?? {} });
    } else if (error) calls[Number(id)]?.reject(new Error(`Codex refused a call: ${error.message}`));
    else calls[Number(id)]?.resolve(result);
  }

  function call<Result>(method: string, params: Json): Promise<Result> {
    const pending = Promise.withResolvers<unknown>();
    send({ id: calls.push(pending) - 1, method, params });
    return patiently(`Codex to answer ${method}`, pending.promise as Promise<Result>);
  }

  await call("initialize", { clientInfo: { name: "matrix", version: "1" }, capabilities: { experimentalApi: true } });
  send({ method: "initialized" });
  return { ...child, call };
}
