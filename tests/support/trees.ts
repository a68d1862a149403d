import { projectStore } from "../../lib/state/store.ts";
import { inScratch, makeRepository } from "./scratch.ts";

export function treeAt(root: string) {
  const store = projectStore(root);
  const env = { get: (name: string) => name === "XDG_STATE_HOME" ? `${root}-state` : Deno.env.get(name) };
  return { root, store, cache: store, env };
}

/** Runs `body` on a repository with `files` committed, in a folder that has room beside it. */
export function inProject(files: Record<string, string>, body: (tree: ReturnType<typeof treeAt>) => unknown) {
  return inScratch((folder) => {
    makeRepository(`${folder}/project`, files);
    return body(treeAt(`${folder}/project`));
  });
}
