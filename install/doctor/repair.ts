import { stateFolder } from "../../lib/base/env.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { statOf } from "../../lib/base/files.ts";
import { realPath } from "../../lib/base/folders.ts";
import { plural } from "../../lib/base/text.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { binFolder, buildFolder } from "../executables/executables.ts";
import { install, NO_CONSENT, planInstall } from "../installing/installation.ts";
import { siteTitle } from "../sites/sites.ts";
import type { DoctorContext } from "./row.ts";

/** Mends what is Belay's own, and says what it did. The user's switches and damaged state stay as they are. */
export async function repair(sites: Site[], { env }: DoctorContext, mayTrust: () => boolean): Promise<string[]> {
  const done: string[] = [];
  const state = statOf(stateFolder(env));
  if (state?.isDirectory && (state.mode! & 0o777) !== 0o700) {
    Deno.chmodSync(stateFolder(env), 0o700);
    done.push(`Made ${stateFolder(env)} private.`);
  }
  for (const site of sites) {
    try {
      const trust = planInstall([site], NO_CONSENT, env).outcomes.some(({ needsTrust }) => needsTrust) && mayTrust();
      // When the installed `belay` mends its own folder, it is the one file there that is known to work.
      const build = { folder: buildFolder(), onlyBelay: realPath(buildFolder()) === realPath(binFolder(env)) };
      const { footprint, placements } = await install(build, [site], { ...NO_CONSENT, trust }, env);
      if (placements.length) done.push(`Replaced ${plural(placements.length, "executable")} in ${binFolder(env)}.`);
      done.push(...footprint.changes().map(({ path }) => `Mended ${path}.`));
    } catch (error) {
      if (!(error instanceof BelayError)) throw error;
      done.push(`Could not mend ${siteTitle(site)}: ${error.message}`);
    }
  }
  return done;
}
