import { patiently } from "./channel.ts";
import type { Json } from "./driver.ts";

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

export interface Rpc {
  call<Result>(method: string, params: Json): Promise<Result>;
  notify(method: string): void;
  /** Takes one message from the harness. */
  receive(text: string): void;
  /** Fails the calls that still wait, as the harness has exited. */
  end(code: number): void;
}

/** The client's side of JSON-RPC with the harness of that title. `write` frames a message and sends it. */
export function jsonRpc(title: string, client: Client, write: (text: string) => void): Rpc {
  const calls: PromiseWithResolvers<unknown>[] = [];
  const send = (message: Message) => write(JSON.stringify({ jsonrpc: "2.0", ...message }));
  return {
    call<Result>(method: string, params: Json) {
      const pending = Promise.withResolvers<unknown>();
      send({ id: calls.push(pending) - 1, method, params });
      return patiently(`${title} to answer ${method}`, pending.promise as Promise<Result>);
    },
    notify: (method) => send({ method }),
    receive(text) {
      const { id, method, params, result, error }: Message = JSON.parse(text);
      if (method) {
        const answer = client.hear(method, params);
        if (id !== undefined) send({ id, result: answer ?? {} });
      } else if (error) calls[Number(id)]?.reject(new Error(`${title} refused a call: ${error.message}`));
      else calls[Number(id)]?.resolve(result);
    },
    end: (code) => calls.forEach(({ reject }) => reject(new Error(`${title} exited with ${code}.`))),
  };
}
