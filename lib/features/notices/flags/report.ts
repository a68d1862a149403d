import { flagFile } from "../../../harness/feature_flags.ts";
import type { HookContext, Reply } from "../../../runtime/hook.ts";
import { notify } from "../../../runtime/verdict.ts";
import { healFlags } from "./heal.ts";
import * as wording from "./wording.ts";

export async function healAndReport({ harness, settings, env }: HookContext): Promise<Reply> {
  const file = flagFile(harness.name, env);
  if (!file) return;
  const { turnedOn, leftOff } = await healFlags(file, settings.codex.features, env);
  return [
    turnedOn.length > 0 && notify(wording.turnedOn(turnedOn, file)),
    leftOff.length > 0 && notify(wording.leftOff(leftOff, file), { once: "flags-left-off" }),
  ];
}
