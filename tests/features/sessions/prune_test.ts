import { assertEquals } from "@std/assert";
import { must, PROJECT } from "../../support/cycle.ts";
import { inWorld } from "../../support/world.ts";

Deno.test("a session's end prunes long-silent sessions, but none with open work", () =>
  inWorld(PROJECT, async (world) => {
    const store = `${world.home}/.local/state/belay`;
    const names = (folder: string) => [...Deno.readDirSync(`${store}/${folder}`)].map(({ name }) => name).sort();
    await world.started("claude", "idle");
    const busy = await world.started("claude", "busy");
    await must(busy, ["start", "Fix the app"]);
    await busy.afterShell("belay start");
    for (const name of ["sessions/idle/invocations.jsonl", "sessions/busy/invocations.jsonl"]) {
      Deno.utimeSync(`${store}/${name}`, 1, 1);
    }
    await (await world.started("claude", "new")).hook("session-end");
    assertEquals(names("sessions"), ["busy", "new"]);
  }));
