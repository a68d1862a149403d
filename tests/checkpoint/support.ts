import { entriesOf } from "../../lib/base/files.ts";
import type { Checkpoint } from "../../lib/checkpoint/catalogue.ts";
import { planRestore } from "../../lib/checkpoint/restore.ts";
import { saveCheckpoint } from "../../lib/checkpoint/save.ts";
import { takeSnapshot } from "../../lib/checkpoint/snapshot.ts";
import { Vault } from "../../lib/checkpoint/vault.ts";
import { inScratch, makeRepository } from "../support/scratch.ts";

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

function benchIn(scratch: string) {
  const root = `${scratch}/project`;
  const env = new Map([["HOME", `${scratch}/home`], ["PATH", Deno.env.get("PATH")!]]);
  const vault = new Vault(root, env, { maxAgeMs: 86_400_000, maxStoreBytes: 2 ** 20, maxFileBytes: 100_000 });
  return {
    scratch,
    root,
    vault,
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
