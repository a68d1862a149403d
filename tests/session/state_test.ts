import { assertEquals } from "@std/assert";
import * as z from "zod/mini";
import { Session } from "../../lib/session/session.ts";
import { type Agent, inWorld } from "../support/world.ts";

const open = ({ id, world }: Agent) => Session.open(id, new Map(Object.entries(world.env)))!;
const lasting = (lasts) => ({ name: "test.value", lasts, schema: () => z.object({ a: z.number(), b: z.number() }) });

Deno.test("a state lasts for its turn, its context or its session", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const states = ["turn", "context", "session"].map(lasting);
    const setAll = () => Promise.all(states.map((state) => open(agent).set(state, { a: 1, b: 2 })));
    const kept = () => states.filter((state) => open(agent).get(state)).map(({ lasts }) => lasts);
    await setAll();
    await agent.prompt("Go on.");
    assertEquals(kept(), ["context", "session"]);
    await setAll();
    await agent.hook("post-compact", {});
    assertEquals(kept(), ["turn", "session"]);
  }));

Deno.test("of two hooks that set the same value, one has changed it", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    const state = lasting("session");
    const [first, second] = [open(agent), open(agent)];
    assertEquals(await first.set(state, { a: 1, b: 2 }), true);
    assertEquals(await second.set(state, { b: 2, a: 1 }), false);
    assertEquals(await second.set(state, { a: 1, b: 3 }), true);
  }));
