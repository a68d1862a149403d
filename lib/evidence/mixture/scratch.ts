/** A temporary folder that does not outlive this process, however it ends. */
import { type Env, folderFrom } from "../../base/env.ts";
import { entriesOf, lstatOf } from "../../base/files.ts";
import { isInside, realPath } from "../../base/folders.ts";
import { acquireLock, isLocked } from "../../lock.ts";

const PREFIX = "belay-mixture-";
/** A folder is made a moment before its lock is taken. */
const UNLOCKED_MS = 10_000;

/**
 * Removes the folders that it is given once our end of its stdin closes, which also happens when this process is
 * killed. It has a process group of its own, so that a signal to ours spares it. A check that was running then has
 * two seconds to end, and may write until it does. Go and others leave folders that are read-only.
 */
const REMOVER = `
set -m
{
  trap '' HUP INT TERM
  read -r _ || killed=1
  remove() { rm -rf -- "$@" || { chmod -R u+rwx -- "$@"; rm -rf -- "$@"; }; }
  remove "$@"
  if [ "$killed" ]; then sleep 3; remove "$@"; fi
} <&0 &
set +m
wait
`;

/** Runs `work` with a new folder outside the tree at `root`. */
export async function inScratchFolder<T>(root: string, env: Env, work: (folder: string) => Promise<T>): Promise<T> {
  const chosen = realPath(folderFrom(env, "TMPDIR") ?? "/tmp");
  const parent = isInside(realPath(root), chosen) ? realPath("/tmp") : chosen;
  const abandoned = await abandonedFolders(parent);
  const folder = Deno.makeTempDirSync({ dir: parent, prefix: PREFIX });
  const remover = new Deno.Command("bash", {
    args: ["-p", "-c", REMOVER, "belay", folder, ...abandoned],
    cwd: "/",
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  const lock = await acquireLock(`${folder}/.lock`);
  try {
    return await work(folder);
  } finally {
    const writer = remover.stdin.getWriter();
    await writer.write(new TextEncoder().encode("\n"));
    await writer.close();
    await remover.status;
    lock.release();
  }
}

/** A sandbox that is torn down ends the remover too. */
async function abandonedFolders(parent: string): Promise<string[]> {
  const abandoned = [];
  for (const { name } of entriesOf(parent).filter(({ name }) => name.startsWith(PREFIX))) {
    const folder = `${parent}/${name}`;
    const info = lstatOf(folder);
    const age = Date.now() - (info?.mtime?.getTime() ?? Date.now());
    if (!info?.isDirectory || info.uid !== Deno.uid() || age < UNLOCKED_MS) continue;
    if (!await isLocked(`${folder}/.lock`)) abandoned.push(folder);
  }
  return abandoned;
}
