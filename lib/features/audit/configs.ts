/** Finds the files in a folder from which a harness would load hooks. */
import { basename, dirname } from "@std/path/posix";
import { type ConfigText, type KeyPath, parseConfig } from "../../harness/config_text.ts";
import { type Contract, CONTRACTS } from "../../harness/contract.ts";
import { type Hooks, isTable, readHooks } from "../../harness/hook_config.ts";
import { dig } from "../../harness/payload.ts";
import { matchesWord } from "../../shell/globs.ts";
import { type Folder, within } from "./folder.ts";

/** One file, as one harness reads it. */
export interface Config extends Hooks {
  file: string;
  contract: Contract;
  /** The folder of the project, home or plugin that it belongs to. */
  base: string;
  isPlugin: boolean;
  text: ConfigText;
}

/** Other people's code, and configs that are broken on purpose. */
const NOT_SEARCHED = /^(?:node_modules|vendor|target|venv|_*(?:tests?|fixtures?)_*|testdata|.*-fixtures)$/;
/** The parts of a harness's own folder that hold plugins. The rest is transcripts, caches and worktrees. */
const PLUGIN_FOLDERS = ["plugins", "extensions", "installed-plugins"];

export function findConfigs(folder: Folder): Config[] {
  const contracts = Object.values(CONTRACTS);
  const isHarnessFolder = (name = "") =>
    contracts.some(({ folder, folderInProject }) => name === folder || name === folderInProject);
  const enters = (path: string) => {
    const [name = "", parent] = `${folder.root}/${path}`.split("/").reverse();
    if (isHarnessFolder(parent)) return PLUGIN_FOLDERS.includes(name);
    return isHarnessFolder(name) || !(name.startsWith(".") || NOT_SEARCHED.test(name));
  };
  return folder.walk("", enters).flatMap((base) => {
    const names = folder.list(base);
    return contracts.flatMap((contract) => [
      ...settingsOf(folder, contract, base, names),
      ...pluginOf(folder, contract, base, names),
    ]);
  });
}

function settingsOf(folder: Folder, contract: Contract, base: string, names: string[]): Config[] {
  const { configs, projectConfigs = configs } = contract;
  const patternsByFolder = new Map([[contract.folder, configs], [contract.folderInProject, projectConfigs]]);
  return [...patternsByFolder].flatMap(([name, patterns]) => {
    const read = (home: string, base: string) =>
      patterns.flatMap((pattern) => filesMatching(folder, home, pattern))
        .flatMap((file) => load(folder, { contract, base, isPlugin: false, file }));
    if (base === "" && basename(folder.root) === name) return read("", "..");
    return names.includes(name) ? read(within(base, name), base) : [];
  });
}

function filesMatching(folder: Folder, home: string, pattern: string): string[] {
  if (!pattern.includes("*")) return [within(home, pattern)];
  const parent = within(home, dirname(pattern));
  return folder.list(parent).filter((name) => matchesWord(basename(pattern), name)).map((name) => within(parent, name));
}

function pluginOf(folder: Folder, contract: Contract, base: string, names: string[]): Config[] {
  const { manifest, defaultHooks, alwaysLoadsDefault, manifestIsOptional, rootVariables } = contract.plugin;
  if (![manifest, defaultHooks].some((path) => names.includes(path.split("/")[0]!))) return [];
  const origin = { contract, base, isPlugin: true };
  const file = within(base, manifest);
  const source = folder.read(file);
  if (source === undefined) {
    const isClaimed = Object.values(CONTRACTS).some(({ plugin }) => folder.kindOf(within(base, plugin.manifest)));
    const hooks = within(base, defaultHooks);
    const isOurs = manifestIsOptional && !isClaimed && folder.read(hooks)?.includes(rootVariables[0]!);
    return isOurs ? load(folder, { ...origin, file: hooks }) : [];
  }

  const text = parseConfig(source, "json");
  const declared = dig(text.value, "hooks");
  const named = [declared].flat().filter((path) => typeof path === "string");
  const own: Config = { ...origin, file, text, ...readHooks(contract, text, inlineTable(declared)) };
  for (const path of named.filter((path) => !folder.kindOf(within(base, path)))) {
    const reason = `the hooks file ${path} does not exist`;
    own.flaws.push({
      line: text.lineOf(["hooks"]),
      reason,
      fix: "Add the file, or correct the path.",
      dropsFile: false,
    });
  }
  const paths = alwaysLoadsDefault || declared === undefined ? [defaultHooks, ...named] : named;
  const files = new Set(paths.map((path) => within(base, path)));
  return [own, ...[...files].flatMap((file) => load(folder, { ...origin, file }))];
}

/** A manifest may hold the events itself, with or without the `hooks` key that a file has around them. */
function inlineTable(declared: unknown): KeyPath {
  return isTable(dig(declared, "hooks")) ? ["hooks", "hooks"] : ["hooks"];
}

function load(folder: Folder, origin: Omit<Config, keyof Hooks | "text">): Config[] {
  const source = folder.read(origin.file);
  if (source === undefined) return [];
  const text = parseConfig(source, origin.file.endsWith(".toml") ? "toml" : "json", origin.contract.acceptsComments);
  return [{ ...origin, text, ...readHooks(origin.contract, text) }];
}
