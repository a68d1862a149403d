/** A scratch home with a stand-in build, for tests that call the installer in this process. */
import { join } from "@std/path/posix";
import { Backups } from "../../install/footprint/backups.ts";
import { EXECUTABLE_NAMES } from "../../install/executables/executables.ts";
import { type Consent, install, NO_CONSENT } from "../../install/installing/installation.ts";
import { type Selection, uninstall } from "../../install/removing/removal.ts";
import { chosenSite } from "../../install/sites/sites.ts";
import { entriesOf } from "../../lib/base/files.ts";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import { inScratch, writeFiles } from "../support/scratch.ts";

export const EVERY_CONSENT: Consent = { trust: true, permissions: true, crossRecall: true, features: ["goals"] };
export const GEMINI_HOOKS = ".gemini/extensions/belay/hooks/hooks.json";

export class Machine {
  readonly env: Map<string, string>;
  readonly build: string;
  readonly project: string;

  constructor(readonly folder: string, readonly home: string) {
    this.env = new Map([["HOME", home]]);
    this.build = join(folder, "build");
    this.project = join(folder, "project");
    Deno.mkdirSync(home);
    writeFiles(this.build, { belay: '#!/bin/sh\necho "${0##*/} $*"\n' });
    for (const name of EXECUTABLE_NAMES.slice(1)) Deno.linkSync(join(this.build, "belay"), join(this.build, name));
  }

  async install(harnesses: readonly HarnessName[] = HARNESS_NAMES, consent: Partial<Consent> = {}, inProject = false) {
    const sites = harnesses.map((name) => chosenSite(name, inProject, this.project, this.env));
    return await install({ folder: this.build }, sites, { ...NO_CONSENT, ...consent }, this.env);
  }

  uninstall(selection: Partial<Selection> = {}) {
    return uninstall({ onlyProject: false, ...selection }, this.project, this.env, []);
  }

  path(name: string) {
    return name.startsWith("/") ? name : `${this.home}/${name}`;
  }

  backupOf(name: string) {
    return new Backups(this.env).pathOf(this.path(name));
  }

  read(name: string) {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(this.path(name)));
  }

  json(name: string) {
    return JSON.parse(this.read(name).replace(/^\ufeff/, ""));
  }

  write(files: Record<string, string>) {
    writeFiles(this.home, files);
  }

  /** Rewrites a JSON file as a harness or an editor would. */
  editJson(name: string, change: (value: ReturnType<typeof JSON.parse>) => unknown) {
    const value = this.json(name);
    change(value);
    Deno.writeTextFileSync(this.path(name), `${JSON.stringify(value, null, 2)}\n`);
  }

  /** Runs a registered command as a harness does, from another folder. */
  sh(command: string) {
    const options = { args: ["-c", command], cwd: "/", env: Object.fromEntries(this.env), clearEnv: true };
    const { code, stdout } = new Deno.Command("/bin/sh", options).outputSync();
    return { code, stdout: new TextDecoder().decode(stdout).trim() };
  }
}

export function onMachine(body: (machine: Machine) => unknown, homeName = "home") {
  return inScratch((folder) => body(new Machine(folder, `${folder}/${homeName}`)));
}

/** Every entry below `folder` with its mode and content. `identity` adds what shows that a file was written again. */
export function snapshot(folder: string, { identity = false } = {}): Record<string, string> {
  const found: Record<string, string> = {};
  for (const { name, isDirectory, isSymlink } of entriesOf(folder)) {
    const path = `${folder}/${name}`;
    const { mode, size, ino, mtime } = Deno.lstatSync(path);
    const text = () => size > 1_000_000 ? `${size} bytes` : JSON.stringify(Deno.readTextFileSync(path));
    const content = isDirectory ? "folder" : isSymlink ? `link to ${Deno.readLinkSync(path)}` : text();
    found[path] = `${mode?.toString(8)} ${content}${identity && !isDirectory ? ` ${ino} ${mtime?.getTime()}` : ""}`;
    if (isDirectory) Object.assign(found, snapshot(path, { identity }));
  }
  return found;
}
