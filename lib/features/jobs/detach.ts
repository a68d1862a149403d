import { BelayError } from "../../base/errors.ts";
import { ownExecutable } from "../../base/executable.ts";
import type { JobOrder } from "./runner.ts";
import { idInHeadline } from "./wording.ts";

/** Job control (`set -m`) gives the runner a process group of its own, out of reach of the harness's clean-up. */
const DETACH = `set -m; trap '' HUP; "$@" 2>&1 &`;

/** Starts a runner that outlives this process, and gives its job's id once the job is on record. */
export async function detachRunner(session: string, { command, label, cwd }: JobOrder): Promise<string> {
  const belay = ownExecutable();
  if (!belay) throw new BelayError("Only the built `belay` can detach a job. Pass --foreground.");
  const runner = [belay, "bg", "run", "--foreground", `--session=${session}`, `--label=${label}`, "--", command];
  const args = ["-c", DETACH, "bash", ...runner];
  const shell = new Deno.Command("bash", { args, cwd, stdin: "null", stdout: "piped", stderr: "null" }).spawn();
  let said = "";
  for await (const text of shell.stdout.pipeThrough(new TextDecoderStream())) {
    said += text;
    const id = idInHeadline(said);
    if (id) return id;
  }
  throw new BelayError(`The job did not start: ${said.replace(/^belay: /, "").trim()}`);
}
