import { flagFile } from "../../../harness/feature_flags.ts";
import type { Handler } from "../../../runtime/hook.ts";
import { notify } from "../../../runtime/verdict.ts";
import { healFlags } from "./heal.ts";
import * as wording from "./wording.ts";

/** Keeps on the harness's feature flags that the user's settings declare. */
export const healDeclaredFeatures: Handler<"session-start"> = {
  id: "declared-features",
  async run(_event, { harness, settings, env }) {
    if (!settings.codex.features.length) return;
    const file = flagFile(harness.name, env);
    if (!file) return;
    const { turnedOn, leftOff } = await healFlags(file, settings.codex.features, env);
    return [
      turnedOn.length > 0 && notify(wording.turnedOn(turnedOn, file)),
      leftOff.length > 0 && notify(wording.leftOff(leftOff, file), { once: "flags-left-off" }),
    ];
  },
};
