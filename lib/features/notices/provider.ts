/** Asks the `ocx` provider proxy how it stands. It never starts, stops or configures it. */
import { LATE, within } from "../../base/deadline.ts";
import { type Env, folderFrom } from "../../base/env.ts";
import { messageOf } from "../../base/errors.ts";
import { findOnPath } from "../../base/executable.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { parseJsonLine } from "../../base/lines.ts";
import { findRepository } from "../../base/repository.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { duration, quoted } from "../../base/text.ts";
import { dig, textAt } from "../../harness/payload.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { providerError, type ProviderStatus, providerStatus } from "./wording.ts";

const LIMIT_MS = 2000;
const MAX_OUTPUT = 256 * 1024;

export const reportProvider: Handler<"session-start"> = {
  id: "provider-bridge",
  feature: "provider",
  async run({ source }, { env, session }) {
    if (source === "compact") return;
    const text = await describeProvider(session.root(), env);
    if (text) return inform(text, { once: `provider:${text}` });
  },
};

/** One line for the model, or `undefined` if there is no `ocx`, or only one that the project brought. */
async function describeProvider(root: string, env: Env): Promise<string | undefined> {
  const isInProject = projectTest(root, env);
  // The interpreter that an `ocx` script names is looked up on this PATH too.
  const PATH = (env.get("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/") && !isInProject(folder))
    .join(":");
  const ocx = findOnPath("ocx", new Map([["PATH", PATH]]));
  if (!ocx || isInProject(ocx)) return undefined;
  try {
    return await askStatus(ocx, PATH);
  } catch (error) {
    return providerError(`could not be run: ${quoted(messageOf(error), 120)}`);
  }
}

/** A session launched in the home folder, or above it, has no project whose programs could be a stranger's. */
function projectTest(root: string, env: Env): (path: string) => boolean {
  const home = realPath(folderFrom(env, "HOME") ?? "/");
  const roots = [root, findRepository(root)?.mainRoot ?? root].map(realPath).filter((top) => !isInside(top, home));
  return (path) => roots.some((top) => isInside(top, path) || isInside(top, realPath(path)));
}

async function askStatus(ocx: string, PATH: string): Promise<string> {
  // Away from the project, whose `bunfig.toml` or `.env` a script's runtime would load.
  const options = { cwd: "/", env: { PATH }, stdin: "null", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(ocx, { args: ["status", "--json"], ...options }).spawn();
  let hasEnded = false;
  const ended = child.status.finally(() => hasEnded = true);
  const outcome = await within(LIMIT_MS, Promise.all([ended, head(child.stdout), head(child.stderr)]));
  if (outcome === LATE) {
    if (!hasEnded) child.kill("SIGKILL");
    return providerError(`timed out after ${duration(LIMIT_MS)}`);
  }
  const [{ success, code }, stdout, stderr] = outcome;
  const status = readStatus(stdout);
  if (status) return providerStatus(status);
  const failure = success ? "output that is no JSON status" : `exit status ${code}`;
  const output = stderr.trim() || stdout.trim();
  const detail = output && `: ${quoted(maskSecrets(output), 120)}`;
  return providerError(`failed with ${failure}${detail}`);
}

async function head(stream: ReadableStream<Uint8Array>): Promise<string> {
  let text = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.length > MAX_OUTPUT) break;
  }
  return text;
}

/** Some versions print a notice around the JSON. */
function readStatus(stdout: string): ProviderStatus | undefined {
  const json = parseJsonLine(stdout.slice(stdout.indexOf("{"), stdout.lastIndexOf("}") + 1));
  const running = dig(json, "proxy", "running");
  if (typeof running !== "boolean") return undefined;
  const port = Number(dig(json, "listen", "port") ?? dig(json, "proxy", "port") ?? dig(json, "port"));
  return { running, provider: textAt(json, "defaultProvider"), port: port || undefined };
}
