/** A linter for any project's hooks. It reads configs and scripts, and executes nothing. */
import type { HarnessName } from "../../harness/names.ts";
import { type Config, findConfigs } from "./configs.ts";
import { type AuditFinding, type Fault, mergeFaults } from "./finding.ts";
import { Folder, type Skipped } from "./folder.ts";
import { mayMatch, readMatcher } from "./matching.ts";
import { checkProject } from "./project.ts";
import { checkPackageRunner, checkVariables } from "./registration/commands.ts";
import { checkLoading } from "./registration/loading.ts";
import { checkMatcher } from "./registration/matchers.ts";
import { checkPaths } from "./registration/paths.ts";
import { checkMissingTimeouts, checkTimeout } from "./registration/timeouts.ts";
import { type AuditedRegistration, registrationsOf } from "./registrations.ts";
import { Loader } from "./syntax/loader.ts";

export interface AuditReport {
  folder: string;
  /** The files that register hooks, or try to. */
  configs: { file: string; harness: HarnessName; handlers: number }[];
  /** The scripts that were analysed. */
  scripts: string[];
  notAnalysed: Skipped[];
  findings: AuditFinding[];
}

/** `home` is the real path of the folder that `~` in a command stands for. */
export function audit(path: string, home?: string): AuditReport {
  const folder = new Folder(path, home);
  const loader = new Loader(folder);
  const configs = findConfigs(folder);
  const registrations = configs.flatMap((config) =>
    folder.bounded(config.file, () => registrationsOf(folder, config)) ?? []
  ).filter((registration) => !isMeantForAnother(registration, configs));
  const faults = [
    ...configs.flatMap((config) => [...checkLoading(config, configs)]),
    ...registrations.flatMap((registration) => [...checkRegistration(registration, configs, folder)]),
    ...checkMissingTimeouts(registrations),
    ...checkProjects(loader, configs, registrations),
    ...loader.syntaxFaults,
  ];
  return {
    folder: folder.root,
    configs: configs
      .filter(({ handlers, flaws, unknownEvents }) => handlers.length || flaws.length || unknownEvents.length)
      .map(({ file, contract, handlers }) => ({ file, harness: contract.name, handlers: handlers.length })),
    scripts: loader.parsed.map(({ file }) => file).sort(),
    notAnalysed: folder.skipped,
    findings: mergeFaults(faults),
  };
}

/** In a file that several harnesses read, a handler whose matcher fires only on another is none of this one's. */
function isMeantForAnother(registration: AuditedRegistration, configs: Config[]): boolean {
  const { config, event, matcher } = registration;
  const firesOn = ({ contract }: Config) => {
    const facts = contract.events[event];
    if (!facts) return false;
    return !Array.isArray(facts.subjects) || mayMatch(readMatcher(matcher, contract, facts), facts.subjects);
  };
  return !firesOn(config) && configs.some((other) => other.file === config.file && firesOn(other));
}

/** A folder may hold several projects and plugins, each at a base of its own. */
function* checkProjects(loader: Loader, configs: Config[], registrations: AuditedRegistration[]): Generator<Fault> {
  const bases = new Set(["", ...configs.map(({ base }) => base)]);
  for (const base of bases) {
    const ownConfigs = configs.filter((config) => config.base === base);
    const ownRegistrations = registrations.filter(({ config }) => config.base === base);
    yield* checkProject(loader, base, ownConfigs, ownRegistrations);
  }
}

function* checkRegistration(registration: AuditedRegistration, configs: Config[], folder: Folder): Generator<Fault> {
  const sharers = configs.filter((other) => other !== registration.config && other.file === registration.config.file);
  yield* checkTimeout(registration);
  yield* checkMatcher(registration, sharers.map(({ contract }) => contract));
  yield* checkVariables(registration);
  yield* checkPaths(registration, folder);
  yield* checkPackageRunner(registration);
}
