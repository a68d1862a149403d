/** Finds the files that a large copy or an unpacked archive lands on. */
import { normalize } from "@std/path/posix";
import { infoOf, namesIn, orNothing } from "../../../base/disk.ts";
import { findOnPath } from "../../../base/executable.ts";
import { isInside, realPath } from "../../../base/folders.ts";
import { isToolOutput } from "../../../checkpoint/rebuilt.ts";
import type { TreeSource, Write } from "../../../shell/effects.ts";
import type { GuardContext } from "../context.ts";
import { type LossTarget, scratchTest } from "./targets.ts";

const LISTERS = { tar: ["tar", "-tf"], zip: ["unzip", "-Z1"] } as const;
const LISTING_MS = 1200;

export async function overwrittenByMerges(writes: Write[], context: GuardContext): Promise<LossTarget[]> {
  const isScratch = scratchTest(context);
  const targets: LossTarget[] = [];
  for (const { path: folder, from } of writes) {
    if (!from || isScratch(folder) || !namesIn(folder)?.length) continue;
    const names = from.kind === "folder"
      ? sharedNames(from.path, folder)
      : await listArchive(LISTERS[from.kind], from.path, context);
    for (const name of names) {
      const path = landingOf(name, from, folder);
      if (path && infoOf(path)?.isFile) targets.push({ path: realPath(path), verb: "overwrites" });
    }
  }
  return targets;
}

function landingOf(name: string, { strips = 0, takes }: TreeSource, folder: string): string | undefined {
  if (takes && !takes(normalize(name))) return undefined;
  const parts = name.split("/");
  const kept = strips === Infinity ? parts.slice(-1) : parts.slice(strips);
  const path = normalize(`${folder}/${kept.join("/")}`);
  return isInside(folder, path) ? path : undefined;
}

/** Only folders that both sides have are read. */
function sharedNames(source: string, target: string): string[] {
  const prefixes = [""];
  const files: string[] = [];
  for (const prefix of prefixes) {
    const present = new Set(namesIn(`${target}/${prefix}`));
    for (const name of namesIn(`${source}/${prefix}`) ?? []) {
      if (!present.has(name)) continue;
      if (!infoOf(`${source}/${prefix}${name}`)?.isDirectory) files.push(prefix + name);
      else if (!isToolOutput(`${name}/`)) prefixes.push(`${prefix}${name}/`);
    }
  }
  return files;
}

/** The names in an archive, as far as they can be read in time. */
async function listArchive(
  [lister, option]: readonly [string, string],
  archive: string,
  { env }: GuardContext,
): Promise<string[]> {
  const program = findOnPath(lister, env);
  if (!program || !infoOf(realPath(archive))?.isFile) return [];
  // Tar finds its decompressor on the path, where a relative folder would let the project supply one.
  const PATH = (env.get("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/")).join(":");
  const child = new Deno.Command(program, {
    args: [option, archive],
    clearEnv: true,
    env: { PATH, LC_ALL: Deno.build.os === "darwin" ? "en_US.UTF-8" : "C.UTF-8" },
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const timer = setTimeout(() => orNothing(() => child.kill("SIGKILL")), LISTING_MS);
  const { stdout } = await child.output();
  clearTimeout(timer);
  return new TextDecoder().decode(stdout).split("\n").filter(Boolean);
}
