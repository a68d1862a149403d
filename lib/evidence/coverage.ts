/** Which checks a changed file affects, and which changed source no check covers. Paths are from the top of the tree. */
import { dirname, extname, join } from "@std/path/posix";
import ignore from "ignore";
import { isInside } from "../base/folders.ts";
import { sentenceNaming } from "../model/done.ts";
import { type Check, folderPattern } from "../model/pins.ts";
import { expandBraces } from "../shell/interpreter/braces.ts";
import { Budget } from "../shell/interpreter/budget.ts";
import { ECOSYSTEMS } from "./detect/ecosystems.ts";
import { roleOf, type RoleSettings } from "./findings/roles.ts";

const DEPENDENCY_LIST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml|go\.(?:mod|sum)|[^/]*[.-]lock(?:b|\.json|\.yaml)?)$/;

const matchers = new WeakMap<string[], (path: string) => boolean>();

/** Whether a change to `path` voids a run of `check`, which is one of `checks`. Without `paths`, any change does. */
export function dependsOn(check: Check, path: string, checks: readonly Check[], settings: RoleSettings): boolean {
  if (isInPaths(check, path) || definesScriptOf(check, path)) return true;
  // Tests, settings and dependencies serve some check, so those that no check names count for each one near them.
  if (!isNear(check, path) || checks.some((other) => other.paths && isInPaths(other, path))) return false;
  return DEPENDENCY_LIST.test(path) || ["test", "configuration"].includes(roleOf(path, settings));
}

/** The checks that a change to these files calls for. Prose calls only for a check whose `paths` name it. */
export function affectedChecks(checks: readonly Check[], changed: readonly string[], settings: RoleSettings): Check[] {
  const withoutProse = changed.filter((path) => roleOf(path, settings) !== "prose");
  return checks.filter((check) => {
    const relevant = check.paths && !coversOwnFolder(check) ? changed : withoutProse;
    return relevant.some((path) => dependsOn(check, path, checks, settings));
  });
}

/** The changed source that is outside every check's `paths`, or in a language that no detected check there runs. */
export function uncoveredSource(
  checks: readonly Check[],
  changed: readonly string[],
  settings: RoleSettings,
): string[] {
  const covers = (check: Check, path: string) => isInPaths(check, path) && !isForeignCode(path, check.ecosystem);
  return changed.filter((path) => !checks.some((check) => covers(check, path)))
    .filter((path) => !DEPENDENCY_LIST.test(path) && roleOf(path, settings) === "source");
}

/** One sentence for the user, or none. */
export function uncoveredNotes(uncovered: string[]): string[] {
  return sentenceNaming("No check covers this changed source", uncovered);
}

/** Such `paths` say where a project lies, as those that Belay works out do, and nothing about its prose. */
function coversOwnFolder({ paths, cwd }: Check): boolean {
  return paths?.[0] === folderPattern(cwd);
}

/** C and its kin belong to no ecosystem, as any of them may build those. */
function isForeignCode(path: string, ecosystem?: string): boolean {
  const own = ECOSYSTEMS.find(({ name }) => name === ecosystem)?.code;
  const ending = extname(path);
  return own !== undefined && !own.includes(ending) && ECOSYSTEMS.some(({ code }) => code?.includes(ending));
}

function isInPaths({ paths }: Check, path: string): boolean {
  if (!paths) return true;
  const matches = matchers.get(paths) ?? matcherOf(paths);
  matchers.set(paths, matches);
  return matches(path);
}

/** As in `.gitignore`, except that a `!` pattern also takes files out of a folder that another pattern names. */
function matcherOf(paths: string[]): (path: string) => boolean {
  const compile = (patterns: string[]) =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns.flatMap(inGitSyntax));
  const named = compile(paths.filter((pattern) => !pattern.startsWith("!")));
  const excepted = compile(paths.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  return (path) => named.ignores(path) && !excepted.ignores(path);
}

/** People type `./src` and `*.{js,ts}`, which match nothing in `.gitignore`. A pass would then never be voided. */
function inGitSyntax(pattern: string): string[] {
  const spelled = pattern.trim().replace(/^\.\/?$/, "*").replace(/^\.\//, "/").replace(/, +(?=[^{]*\})/g, ",");
  return expandBraces(spelled, new Budget(spelled.length));
}

function definesScriptOf({ scripts, cwd = "." }: Check, path: string): boolean {
  return Object.keys(scripts).some((key) => join(cwd, key).startsWith(`${path}#`));
}

/** In the check's folder or below it, or directly in a folder above it. */
function isNear({ cwd = "." }: Check, path: string): boolean {
  const folder = join("/", cwd).replace(/(?<=.)\/$/, "");
  return isInside(folder, `/${path}`) || isInside(dirname(`/${path}`), folder);
}
