import { digest } from "../base/digest.ts";
import type { Settings } from "../settings/load.ts";
import { notify, type Verdict } from "./verdict.ts";

/** Tells the user, once in a session, each part of the settings that was not applied. */
export function settingsNotices({ problems, ignored }: Pick<Settings, "problems" | "ignored">): Verdict[] {
  return [
    ...problems.map((problem) => notify(`${problem}. The other settings apply.`, { once: digest(problem) })),
    ...ignored.map((key) =>
      notify(`This project's belay.toml may not set ${key}, so that is ignored.`, { once: `ignored:${key}` })
    ),
  ];
}
