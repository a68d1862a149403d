/** What Belay depends on outside any harness. */
import { dirname, join } from "@std/path/posix";
import { userSettingsPath } from "../../lib/base/env.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { statOf } from "../../lib/base/files.ts";
import { realPath } from "../../lib/base/folders.ts";
import { findRepository } from "../../lib/base/repository.ts";
import { listed, oneLine } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import { settingsFaults } from "../../lib/features/guards/catalogue.ts";
import { loadSettings, SETTINGS_FILE } from "../../lib/settings/load.ts";
import { binFolder, linkPath } from "../executables/executables.ts";
import { faultOf, probe } from "./probe.ts";
import { type Diagnosis, type DoctorContext, fail, pass, warn, withPass } from "./row.ts";

export async function examineSettings({ root, env }: DoctorContext): Promise<Diagnosis[]> {
  const { problems, ignored } = settingsFaults(await loadSettings(root, env));
  const [user, project] = [userSettingsPath(env), join(root, SETTINGS_FILE)];
  const files = [project, user].filter((path) => statOf(path));
  const results = problems.map((problem) => fail(problem, "Correct it, or update Belay if a newer release wrote it."));
  if (ignored.length) results.push(warn(`${project} may not set ${listed(ignored)}`, `Set that in ${user}.`));
  return withPass(results, files.length ? `read ${files.join(" over ")}` : `no ${SETTINGS_FILE}; the defaults apply`);
}

export async function examineGit({ root, env }: DoctorContext): Promise<Diagnosis[]> {
  const remedy = "Install git. Checkpoints and the cycle's gates need it.";
  const git = findOnPath("git", env);
  if (!git) return [fail("git is not on PATH", remedy)];
  const { output, failure } = await probe([git, "--version"], env);
  if (failure) return [fail(`${git} ${failure}`, remedy)];
  return [pass(`${oneLine(output)}; ${root} is ${findRepository(root) ? "a" : "no"} repository`)];
}

export async function examinePath({ env }: DoctorContext): Promise<Diagnosis[]> {
  const found = findOnPath("belay", env);
  if (!found) return [pass("belay is not on PATH, so hints spell out its path")];
  if (realPath(found) === realPath(join(binFolder(env), "belay"))) return [pass(`${found} is the installed belay`)];
  const fault = await faultOf(found, env);
  if (!fault) return [pass(`${found} is another copy of belay ${VERSION}`)];
  return [warn(`${found} comes first on PATH, and ${fault}`, `Remove it, or put ${dirname(linkPath(env))} before it.`)];
}
