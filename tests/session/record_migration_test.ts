import { assert, assertEquals } from "@std/assert";
import { digest } from "../../lib/base/digest.ts";
import { CHECKPOINTED_WORK } from "../../lib/features/continuity/signature.ts";
import { ANNOUNCED_OUTCOME, GUIDED_PHASE } from "../../lib/features/cycle/announce.ts";
import { ASKED_FOR_CHECKS } from "../../lib/features/turn/stop.ts";
import { ANNOUNCED_GOAL } from "../../lib/features/goals/announce.ts";
import { isCleared, MEMORY_GRANTED } from "../../lib/features/guards/marks.ts";
import { admit, allow } from "../../lib/runtime/held_calls.ts";
import { recordDocument, Session } from "../../lib/session/session.ts";
import { EDITED_THIS_TURN } from "../../lib/session/state.ts";
import { inWorld, type World } from "../support/world.ts";

/** A session whose stored record is in format 1. */
function oldSession(world: World, fields: object): Session {
  const env = new Map(Object.entries(world.env));
  const { store, path } = recordDocument("old", env);
  store.makeFolder("sessions/old");
  const record = { format: 1, id: "old", harness: "codex", launchFolder: world.project, startedAt: 1, ...fields };
  Deno.writeTextFileSync(path, JSON.stringify(record));
  return Session.open("old", env)!;
}

Deno.test("a session of format 1 keeps its marks and cursors, also once it is stored again", () =>
  inWorld({}, async (world) => {
    const finding = { rule: "sample", evidence: { command: "x" } };
    const cleared = `cleared:${digest('["sample",{"command":"x"}]')}`;
    const migrated = oldSession(world, {
      said: ["user:off"],
      turnMarks: ["edited", "asked-for-checks", "checkpointed", "memory", cleared],
      cursors: {
        "told:phase": "d1756138:3",
        "told:handed-to": "heir",
        "told:fallback": "reviewer: small",
        "checkpointed-work": "d1756138:3:check a616c20a6bed5ea0",
        "outcome": "0badcafe",
        "goal": "12345678:blocked:2",
        "compaction": "post-compact",
        "allowed-call": "call-7",
      },
    });
    await migrated.update((record) => record.off = true);
    for (const session of [migrated, Session.open("old", migrated.env)!]) {
      for (const state of [EDITED_THIS_TURN, ASKED_FOR_CHECKS, MEMORY_GRANTED]) assert(session.get(state), state.name);
      assert(isCleared(session, finding));
      assertEquals(session.get(GUIDED_PHASE), { plan: "plans/d1756138.md", moves: 3 });
      assertEquals(session.get(CHECKPOINTED_WORK), { place: "d1756138:3:check", content: "a616c20a6bed5ea0" });
      assertEquals(session.get(ANNOUNCED_OUTCOME), "0badcafe");
      assertEquals(session.get(ANNOUNCED_GOAL), { id: "12345678", status: "blocked", dropped: 2 });
      const { state, said, lastAllowedCall } = session.record;
      assertEquals(state.turn["continuity.checkpointed"], true);
      assertEquals(state.context["continuity.announced-new-owner"], "heir");
      assertEquals(state.context["subagents.announced-fallbacks"], "reviewer: small");
      assertEquals(state.session["sessions.compaction-noted-by"], "post-compact");
      assertEquals([said, lastAllowedCall], [["user:off"], "call-7"]);
    }
  }));

Deno.test("a call that was held or allowed in format 1 runs once, and no other does", () =>
  inWorld({}, (world) => {
    const oldCode = (command: string) => digest(JSON.stringify(["Bash", "/work", command])).slice(-6);
    const { record } = oldSession(world, { allowed: [oldCode("one")], held: [oldCode("two")] });
    const runs = (command: string) => admit(record, { kind: "shell", name: "Bash", cwd: "/work", command }).mayRun;
    assert(allow(record, oldCode("two")));
    assertEquals(["three", "one", "two", "one", "two"].map(runs), [false, true, true, false, false]);
  }));
