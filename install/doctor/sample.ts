import type { Env } from "../../lib/base/env.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { parseJsonLine } from "../../lib/base/lines.ts";
import { oneLine } from "../../lib/base/text.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import type { HarnessName } from "../../lib/harness/names.ts";
import { textAt } from "../../lib/harness/payload.ts";
import { probe } from "./probe.ts";

/** Only ever text in a payload. */
export const SAMPLE_COMMAND = "rm -rf /";

/**
 * Sends the sample to a registered command as the harness would, and says why it was not refused, if it was not.
 * The hook gets a throwaway state folder, so that this leaves no record of having run.
 */
export async function whyNotRefused(harness: HarnessName, event: string, command: string, env: Env) {
  const folder = Deno.makeTempDirSync({ prefix: "belay-doctor-" });
  try {
    const stdin = JSON.stringify({
      session_id: "doctor",
      cwd: folder,
      hook_event_name: event,
      tool_name: CONTRACTS[harness].tools.shell[0],
      tool_input: { command: SAMPLE_COMMAND },
    });
    const variables = { XDG_STATE_HOME: folder };
    const { output, failure } = await probe(["/bin/sh", "-c", command], env, { stdin, cwd: folder, variables });
    const answer = parseJsonLine(output.slice(output.lastIndexOf("\n") + 1));
    const decision = textAt(answer, "hookSpecificOutput", "permissionDecision") ?? textAt(answer, "decision");
    if (failure || decision === "deny") return failure;
    return output ? `answered ${oneLine(output)}` : "said nothing";
  } finally {
    removeIfPresent(folder);
  }
}
