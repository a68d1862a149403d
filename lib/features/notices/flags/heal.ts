import type { Env } from "../../../base/env.ts";
import { readConfig, writeConfig } from "../../../harness/config/file.ts";
import { parseToml } from "../../../harness/config/toml.ts";
import { FLAG_TABLE } from "../../../harness/feature_flags.ts";
import { dig } from "../../../harness/payload.ts";
import { type Healed, healedDocument } from "./healed.ts";

export interface Healing {
  turnedOn: string[];
  /** Set to false, or removed again after Belay had turned them on. */
  leftOff: string[];
}

/** Turns on each declared flag that `file` does not mention, unless Belay did so before. */
export async function healFlags(file: string, declared: string[], env: Env): Promise<Healing> {
  const settings = parseToml(file, readConfig(file));
  const valueOf = (flag: string) => dig(settings, ...FLAG_TABLE, flag);
  // While hooks are off none runs, so that flag is for the installer and doctor to report.
  const flags = [...new Set(declared)].filter((flag) => flag !== "hooks");
  const unset = flags.filter((flag) => valueOf(flag) === undefined);
  const document = healedDocument(env);
  const wasHealed = (healed: Healed[], flag: string) => healed.some((one) => one.file === file && one.flag === flag);
  const removed = unset.filter((flag) => wasHealed(document.readOrEmpty().healed, flag));
  const leftOff = flags.filter((flag) => valueOf(flag) === false || removed.includes(flag));
  if (removed.length === unset.length) return { turnedOn: [], leftOff };

  // The TOML editor is a large library, which few starts need.
  const { setToml } = await import("../../../harness/config/toml_edit.ts");
  const turnedOn = await document.update(({ healed }) => {
    const due = unset.filter((flag) => !wasHealed(healed, flag));
    let text = readConfig(file);
    for (const flag of due) {
      const madeTable = dig(parseToml(file, text), ...FLAG_TABLE) === undefined;
      healed.push({ file, flag, madeFile: text === undefined, madeTable });
      text = setToml(file, text ?? "", FLAG_TABLE, flag, true);
    }
    if (due.length) writeConfig(file, text);
    return due;
  });
  return { turnedOn, leftOff };
}
