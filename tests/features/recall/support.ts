import { assertEquals } from "@std/assert";
import { join } from "@std/path/posix";
import { acquireLock } from "../../../lib/lock.ts";
import { writeFiles } from "../../support/scratch.ts";
import type { Agent, World } from "../../support/world.ts";

/** The snippets that a search gives, best first. */
export async function recalled(caller: World | Agent, ...args: string[]): Promise<string[]> {
  const { code, text, json } = await caller.belay(["recall", "--json", ...args]);
  assertEquals(code, 0, text);
  return json.hits.map((hit: { snippet: string }) => hit.snippet);
}

export function setUserSettings(world: World, toml: string) {
  writeFiles(world.home, { ".config/belay/belay.toml": toml });
}

export const indexFolder = (world: World) => join(world.home, ".local/state/belay/recall/index");

export function indexFiles(world: World, folder = indexFolder(world)): string[] {
  return [...Deno.readDirSync(folder)]
    .flatMap(({ name, isDirectory }) => isDirectory ? indexFiles(world, join(folder, name)) : join(folder, name));
}

export function indexText(world: World) {
  return indexFiles(world).map((path) => new TextDecoder().decode(Deno.readFileSync(path))).join("\n");
}

/** Keeps every other process from writing the index, which takes them the same way as a sandbox does. */
export async function whileUnwritable(world: World, body: () => Promise<void>) {
  Deno.mkdirSync(indexFolder(world), { recursive: true });
  const lock = await acquireLock(join(indexFolder(world), "writer.lock"));
  await body().finally(() => lock.release());
}
