import ignore, { type Ignore } from "ignore";
import { FILE_ROLES, type FileRole } from "../../settings/files.ts";
import type { Settings } from "../../settings/load.ts";
import { CONVENTIONS } from "./conventions.ts";

export type { FileRole };
export type RoleSettings = Pick<Settings, "files">;

const matchers = new WeakMap<string[], Ignore>();

/** What a file is for. `path` is relative to the root, and `checkScripts` are the files that a check runs. */
export function roleOf(path: string, settings: RoleSettings, checkScripts?: ReadonlySet<string>): FileRole {
  const declared = FILE_ROLES.find((role) => matches(settings.files[role], path));
  if (declared) return declared;
  const [conventional] = CONVENTIONS.find(([, patterns]) => matches(patterns, path)) ?? [];
  if (conventional) return conventional;
  return checkScripts?.has(path) ? "configuration" : "source";
}

function matches(patterns: string[] | undefined, path: string): boolean {
  if (!patterns) return false;
  const matcher = matchers.get(patterns) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  matchers.set(patterns, matcher);
  return matcher.ignores(path);
}
