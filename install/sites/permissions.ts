import { join } from "@std/path/posix";
import type { Env } from "../../lib/base/env.ts";
import { type PermissionRules, SETUPS, type Site } from "../../lib/harness/setup.ts";
import { binFolder } from "../executables/executables.ts";
import { installedBelay, spellPath } from "../executables/spelling.ts";

/**
 * A rule matches by prefix, so no subcommand is here that can run the project's code under any flag (`next`, `done`,
 * `check`, `orchestrate`, `goal done`, `bg`, `evidence`), store a command to run later, restore files or switch Belay off.
 */
const READING = ["status", "review", "log", "rules", "explain", "session current", "checkpoint list"];
const WRITING = ["start", "pause", "map", "goal start", "goal step", "goal blocked"];
/** `plan --next` passes a gate, which can run the checks. */
const BARE = ["plan"];

export function permissionRules(site: Site, env: Env): PermissionRules {
  return SETUPS[site.harness].permissionRules(site, {
    programs: ["belay", spellPath(installedBelay(env), env)],
    paths: [...new Set([installedBelay(env), join(binFolder(env), "belay")])],
    reading: READING,
    writing: WRITING,
    bare: BARE,
  });
}
