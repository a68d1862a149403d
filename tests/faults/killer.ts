/** Kills Belay in the middle of its work. A delay would mostly hit start-up, so the clock here is its file activity. */
import { assert } from "@std/assert";
import { sleep } from "../../lib/base/deadline.ts";
import type { World } from "../support/world.ts";

export interface Operation {
  program: string;
  args: string[];
  stdin?: string;
}

export class Killer {
  /** How many operations were killed with the old value in place, and with the new. */
  readonly ended = { old: 0, new: 0 };
  /** How many file events the latest whole run caused. */
  #span = 0;
  #seed = 20_240_229;

  constructor(readonly world: World, readonly watched: string[]) {}

  /** Repeats `round` until `wanted` kills have landed. A round runs one operation and says which value it found. */
  async land(wanted: number, round: (index: number) => Promise<"old" | "new" | undefined>) {
    let index = 0;
    while (this.ended.old + this.ended.new < wanted) {
      assert(index < wanted * 20, `Too few kills landed: ${JSON.stringify(this.ended)}`);
      const found = await round(index++);
      if (found) this.ended[found]++;
    }
    console.log(`${wanted} kills in ${index} runs: ${this.ended.old} left the old value, ${this.ended.new} the new`);
  }

  /** Kills the operation at a random one of its file events. False if it ended first, in which case it succeeded. */
  async strikes({ program, args, stdin = "" }: Operation): Promise<boolean> {
    const fatal = this.#span ? 1 + this.#random(this.#span) : Infinity;
    const watcher = await watch(this.watched);
    const events = watcher[Symbol.asyncIterator]();
    await skipToPresent(events, `${this.watched[0]}/.marker`);
    const child = this.world.spawn(program, args);
    let seen = 0;
    const watching = (async () => {
      while (!(await events.next()).done) if (++seen === fatal) kill(child);
    })();
    // The kill can come before the input is read.
    await new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, signal, stderr } = await child.output();
    watcher.close();
    await watching;
    if (signal === "SIGKILL") return true;
    assert(code === 0, new TextDecoder().decode(stderr));
    this.#span ||= seen;
    return false;
  }

  /** Park and Miller's generator. */
  #random(below: number): number {
    this.#seed = this.#seed * 48_271 % 2_147_483_647;
    return this.#seed % below;
  }
}

/** The git of a killed run lives on, and may remove a folder between its being listed and its being watched. */
async function watch(folders: string[], tries = 50): Promise<Deno.FsWatcher> {
  try {
    return Deno.watchFs(folders);
  } catch (error) {
    if (!tries || !(error instanceof Deno.errors.NotFound)) throw error;
    await sleep(10);
    return watch(folders, tries - 1);
  }
}

/** Setting up a watch opens every folder, and those events are not the operation's. */
async function skipToPresent(events: AsyncIterator<Deno.FsEvent>, marker: string) {
  Deno.writeTextFileSync(marker, "");
  Deno.removeSync(marker);
  while (true) {
    const { value } = await events.next();
    if (value.kind === "remove" && value.paths.includes(marker)) return;
  }
}

function kill(child: Deno.ChildProcess) {
  try {
    child.kill("SIGKILL");
  } catch {
    // It ended by itself just before.
  }
}
