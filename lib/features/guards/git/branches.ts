import type { Env } from "../../../base/env.ts";
import { gitLines } from "./ask.ts";

export interface Branches {
  /** The branch that is checked out, and the remote and branch that a bare `git push` sends it to. */
  current?: { name: string; remote?: string; pushesTo: string };
  /** Without git's word, nothing is known of the current branch. */
  isKnown: boolean;
  /** The names that count as a remote's default branch. */
  defaultsOf(remote?: string): string[];
}

const FORMAT = "--format=%(HEAD)%09%(refname)%09%(symref:lstrip=3)%09%(push:remotename)%09%(push:lstrip=3)";
const USUAL = ["main", "master"];
const LESS_USUAL = ["trunk", "develop", "default"];

export async function readBranches(folder: string | undefined, env: Env): Promise<Branches> {
  const lines = await gitLines(folder, ["for-each-ref", FORMAT, "refs/heads", "refs/remotes/*/HEAD"], env);
  const refs = (lines ?? []).map((line) => line.split("\t"));
  const ref = (name: string) => refs.find((fields) => fields[1] === name);
  const [, head, , remote, pushesTo] = refs.find(([mark]) => mark === "*") ?? [];
  const name = head?.slice("refs/heads/".length);
  return {
    current: name ? { name, remote: remote || undefined, pushesTo: pushesTo || name } : undefined,
    isKnown: lines !== undefined,
    defaultsOf(remote = "origin") {
      const stated = ref(`refs/remotes/${remote}/HEAD`)?.[2];
      if (stated) return [stated];
      const exists = (branch: string) => ref(`refs/heads/${branch}`);
      return USUAL.some(exists) ? USUAL : [...USUAL, ...LESS_USUAL.filter(exists).slice(0, 1)];
    },
  };
}
