import { assertEquals } from "@std/assert";
import { filesUnder } from "../../state/support.ts";
import { must, planned, PROJECT, UNAUDITED, verifiedCycle } from "../../support/cycle.ts";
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

Deno.test("a session's end prunes old closed work from .belay/, but no open work and nobody else's file", () =>
  inWorld(UNAUDITED, async (world) => {
    const store = `${world.project}/.belay`;
    const kept = () => filesUnder(store).filter((name) => /^(plans|cycles|records|sessions).*(?<!lock)$/.test(name));
    const endSession = async () => {
      for (const name of filesUnder(store)) Deno.utimeSync(`${store}/${name}`, 1, 1);
      await (await world.started()).hook("session-end");
    };
    await planned(await world.started("claude", "busy"));
    world.write({ ".belay/plans/roadmap.md": "mine\n" });
    const ofOpenWork = kept();
    await verifiedCycle(await world.started("claude", "closed"));
    const all = kept();
    assertEquals(all.length, ofOpenWork.length + 4);
    await (await world.started()).hook("session-end");
    assertEquals(kept(), all);

    const busy = world.read(".belay/sessions/busy/work.state");
    world.write({ ".belay/sessions/busy/work.state": "{" });
    await endSession();
    assertEquals(ofOpenWork.filter((name) => !kept().includes(name)), []);
    world.write({ ".belay/sessions/busy/work.state": busy });
    await endSession();
    assertEquals(kept(), ofOpenWork);
  }));
