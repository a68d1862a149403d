import { harnessCommand } from "../harnesses.ts";
import { type Child, type Place, start } from "../process.ts";
import { type Client, jsonRpc, type Rpc } from "../rpc.ts";

export type AppServer = Child & Pick<Rpc, "call">;

/** `codex app-server`, the JSON-RPC interface behind Codex's own front ends. Unlike `exec`, it tells what hooks said. */
export async function startAppServer(args: string[], place: Place, client: Client): Promise<AppServer> {
  const rpc = jsonRpc("Codex", client, (text) => child.write(`${text}\n`));
  const argv = [...harnessCommand("codex"), ...args, "app-server"];
  const child = start(argv, place, { stdout: rpc.receive, stderr: client.log });
  child.exited.then(rpc.end);
  const clientInfo = { name: "matrix", version: "1" };
  await rpc.call("initialize", { clientInfo, capabilities: { experimentalApi: true } });
  rpc.notify("initialized");
  return { ...child, call: rpc.call };
}
