import { findOnPath } from "../../lib/base/executable.ts";
import { entriesOf } from "../../lib/base/files.ts";
import type { Checkpoint } from "../../lib/checkpoint/catalogue.ts";
import { planRestore } from "../../lib/checkpoint/restore.ts";
import { saveCheckpoint } from "../../lib/checkpoint/save.ts";
import { takeSnapshot } from "../../lib/checkpoint/snapshot.ts";
import { Vault } from "../../lib/checkpoint/vault.ts";
import { inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

/** Every file and link below `folder`, with its mode and bytes, but for git's and Belay's own. */
export function contentsOf(folder: string, prefix = ""): Record<string, string> {
  const entries = entriesOf(folder).filter(({ name }) => name !== ".git" && name !== ".belay");
  return Object.assign(
    {},
    ...entries.map(({ name, isDirectory, isSymlink }) => {
      const path = `${folder}/${name}`;
      if (isDirectory) return contentsOf(path, `${prefix}${name}/`);
      if (isSymlink) return { [prefix + name]: `-> ${Deno.readLinkSync(path)}` };
      return { [prefix + name]: `${Deno.statSync(path).mode?.toString(8)} ${Deno.readFileSync(path)}` };
    }),
  );
}

/** Gives a PATH whose git, asked for `subcommand`, makes the file `folder/waiting` and waits for `folder/go`. */
export function pathWithWaitingGit(folder: string, subcommand: string): string {
  const path = Deno.env.get("PATH")!;
  const wait = `if [ ! -e "${folder}/go" ]; then : > "${folder}/waiting"; fi
while [ -e "${folder}/waiting" ] && [ ! -e "${folder}/go" ]; do sleep 0.05 > /dev/null 2>&1; done`;
  const real = findOnPath("git", new Map([["PATH", path]]));
  writeFiles(folder, { git: `#!/bin/sh\ncase " $* " in *" ${subcommand} "*) ${wait};; esac\nexec "${real}" "$@"\n` });
  return `${folder}:${path}`;
}

function benchIn(scratch: string) {
  const root = `${scratch}/project`;
  const env = new Map([["HOME", `${scratch}/home`], ["PATH", Deno.env.get("PATH")!]]);
  const vault = new Vault(root, env, { maxAgeMs: 86_400_000, maxStoreBytes: 2 ** 20, maxFileBytes: 100_000 });
  return {
    scratch,
    root,
    vault,
    modeOf: (name: string) => (Deno.lstatSync(`${root}/${name}`).mode! & 0o7777).toString(8),
    /** For what Deno cannot do, such as naming a file in bytes that are not UTF-8. */
    shell(script: string) {
      const { success, stdout, stderr } = new Deno.Command("sh", { args: ["-ec", script], cwd: root }).outputSync();
      if (!success) throw new Error(new TextDecoder().decode(stderr));
      return new TextDecoder().decode(stdout);
    },
    read: (name: string) => Deno.readTextFileSync(`${root}/${name}`),
    remove: (name: string) => Deno.removeSync(`${root}/${name}`, { recursive: true }),
    save: async () => (await saveCheckpoint(vault, { why: "test" })).checkpoint,
    restore: (target: Checkpoint, ...paths: string[]) =>
      vault.read(async (shadow) => {
        const plan = await planRestore(shadow, await takeSnapshot(vault, shadow), target, paths);
        await plan.apply();
        return plan;
      }),
  };
}

/** A test in a repository with `files` committed, and its vault. */
export function testVault(
  name: string,
  files: Record<string, string>,
  body: (bench: ReturnType<typeof benchIn>) => unknown,
) {
  Deno.test(name, () =>
    inScratch((scratch) => {
      makeRepository(`${scratch}/project`, files);
      return body(benchIn(scratch));
    }));
}
