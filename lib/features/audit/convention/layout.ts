/** A widespread convention for one set of hooks that serves all three harnesses, and whether a project follows it. */
import { CONVENTION } from "../../../harness/convention.ts";
import { type Folder, within } from "../folder.ts";
import { type AuditedRegistration, variableOf } from "../registrations.ts";

/** The paths of one project's parts. Each optional one is there only if the project has it. */
export interface Layout {
  base: string;
  /** The folder that holds all the rest. */
  home: string;
  hooks: string;
  emitter?: string;
  parser?: string;
  wrapper?: string;
  detectors?: string;
  policies?: string;
  /** A project that has only a folder or two of the same names gets only the rules for those. */
  isFollowed: boolean;
}

export function layoutOf(folder: Folder, base: string, registrations: AuditedRegistration[]): Layout {
  const home = folder.normalise(base, CONVENTION.home);
  const hooks = within(home, "hooks");
  const existing = (...paths: string[]) => paths.find((path) => folder.kindOf(path) === "file");
  const parser = existing(within(hooks, "lib/runtime.js"));
  const parts = {
    emitter: existing(within(hooks, "lib/instruct-and-wait.js")),
    parser: parser && folder.read(parser)?.includes("parseHook") ? parser : undefined,
    wrapper: existing(within(hooks, CONVENTION.wrapper)),
    detectors: existing(within(hooks, "lib/violation-patterns.js")),
  };
  const policies = existing(...CONVENTION.policies.map((path) => folder.normalise(base, path)));
  const isFollowed = Object.values(parts).some(Boolean) ||
    registrations.some((each) => variableOf(each, CONVENTION.variable));
  return { base, home, hooks, ...parts, policies, isFollowed };
}

/** The scripts directly in the hooks folder, which are hooks whether or not a config names them. */
export function hookFiles(folder: Folder, { hooks }: Layout): string[] {
  const scripts = folder.list(hooks).filter((name) => /(?<!\.test|\.spec)\.[cm]?js$/.test(name));
  return scripts.map((name) => within(hooks, name));
}
