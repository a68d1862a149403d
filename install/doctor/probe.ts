/** Starts programs to see what they answer. */
import { LATE, within } from "../../lib/base/deadline.ts";
import type { Env } from "../../lib/base/env.ts";
import { messageOf } from "../../lib/base/errors.ts";
import { statOf } from "../../lib/base/files.ts";
import { oneLine } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";

const LIMIT_SECONDS = 15;
const PASSED_ON = ["HOME", "PATH", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];

export interface ProbeOptions {
  stdin?: string;
  cwd?: string;
  variables?: Record<string, string>;
}

/** What a program prints, or why it gave no answer. */
export async function probe(
  [program, ...args]: [string, ...string[]],
  env: Env,
  { stdin = "", cwd = "/", variables }: ProbeOptions = {},
): Promise<{ output: string; failure?: string }> {
  const inherited = PASSED_ON.flatMap((name) => env.get(name) ? [[name, env.get(name)]] : []);
  try {
    const child = new Deno.Command(program, {
      args,
      cwd,
      env: { ...Object.fromEntries(inherited), ...variables },
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    // A broken program may end without reading its input.
    new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const result = await within(LIMIT_SECONDS * 1000, child.output());
    if (result === LATE) {
      child.kill("SIGKILL");
      return { output: "", failure: `gave no answer in ${LIMIT_SECONDS} s` };
    }
    const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes).trim();
    const failure = result.success ? undefined : `exits with ${result.code} ${oneLine(text(result.stderr))}`.trim();
    return { output: text(result.stdout), failure };
  } catch (error) {
    return { output: "", failure: `does not start (${oneLine(messageOf(error))})` };
  }
}

/** What is wrong with one of Belay's executables, as the rest of a sentence about it. */
export async function faultOf(path: string, env: Env): Promise<string | undefined> {
  if (!statOf(path)) return "is missing";
  const { output, failure } = await probe([path, "--version"], env);
  if (failure || output === `belay ${VERSION}`) return failure;
  return /^belay \d\S*$/.test(output) ? `is ${output}, not ${VERSION}` : "does not answer as Belay";
}
