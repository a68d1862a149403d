import { networkInterfaces } from "node:os";
import { BelayError, messageOf } from "../../lib/base/errors.ts";
import { removeScratchInUse } from "./folders.ts";
import { endChildren } from "./process.ts";

const MARK = "BELAY_MATRIX_ISOLATED";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const ALLOW_NETWORK = "allow-network";

export interface Program {
  /** Needs the network: it fetches and builds. */
  prepare(): Promise<void>;
  /** Starts the harnesses, and gives the exit code. */
  perform(): Promise<number>;
}

/**
 * Prepares, then performs where only loopback exists: this script starts again in a network namespace of its own.
 * Only Linux has those. Without one, the harnesses still get a scratch home, no keys and the scripted model.
 */
export async function runIsolated({ prepare, perform }: Program, { namespace = true } = {}): Promise<number> {
  if (Deno.env.has(MARK)) {
    assertLoopbackOnly();
  } else if (namespace && Deno.build.os === "linux") {
    await assertNamespacesWork();
    await prepare();
    return await restartInNamespace();
  } else {
    console.error("Running without a network namespace: the harnesses are not cut off from the network.");
    await prepare();
  }
  for (const signal of SIGNALS) Deno.addSignalListener(signal, () => Deno.exit(130));
  addEventListener("unload", () => {
    endChildren();
    removeScratchInUse();
  });
  return await perform();
}

function inNamespace(argv: string[], options: Deno.CommandOptions): Deno.Command {
  const isRoot = Deno.uid() === 0;
  const flags = isRoot ? ["--net"] : ["--net", "--map-root-user"];
  // It takes root to raise loopback. Then the user gets their own id back: Codex names a folder in /tmp after it.
  const asUser = isRoot ? [] : ["unshare", `--map-user=${Deno.uid()}`, `--map-group=${Deno.gid()}`];
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return new Deno.Command("unshare", { ...options, args: [...flags, "sh", "-c", script, "sh", ...asUser, ...argv] });
}

async function assertNamespacesWork(): Promise<void> {
  let cause: string;
  try {
    const { success, stderr } = await inNamespace(["true"], {}).output();
    if (success) return;
    cause = new TextDecoder().decode(stderr).trim();
  } catch (error) {
    cause = messageOf(error);
  }
  throw new BelayError(
    `Cannot make the network namespace that keeps the harnesses offline: ${cause}\n` +
      "It takes `unshare` (util-linux), `ip` (iproute2), and root or unprivileged user namespaces.\n" +
      `Add --${ALLOW_NETWORK} to go on without one; the home is still a scratch folder and the model a script.`,
  );
}

async function restartInNamespace(): Promise<number> {
  const argv = [Deno.execPath(), "run", "-A", "--cached-only", Deno.mainModule, ...Deno.args];
  const child = inNamespace(argv, { env: { [MARK]: "1" } }).spawn();
  for (const signal of SIGNALS) Deno.addSignalListener(signal, () => child.kill("SIGTERM"));
  return (await child.status).code;
}

function assertLoopbackOnly(): void {
  if (Object.values(networkInterfaces()).flat().every((address) => address?.internal)) return;
  throw new BelayError(`${MARK} is set, but there is more network here than loopback.`);
}
