import { assertEquals, assertStringIncludes } from "@std/assert";
import { willWake } from "../../lib/runtime/waiting.ts";
import { start, UNTIL_GO } from "../features/jobs/support.ts";
import { planned, UNAUDITED } from "../support/cycle.ts";
import { inWorld } from "../support/world.ts";

const wakes = (command: string) =>
  willWake([{ kind: "command", command }], { cwd: "/", env: new Map(), checks: ["./ci.sh"] });

Deno.test("a background command wakes the agent only if it is known to end", async () => {
  const ending = [
    "npm test",
    "cd web && pnpm run test:unit 2>&1 | tail -20",
    "cargo build --release",
    "python -m pytest -x",
    "npx vitest run",
    "sleep 60; echo again",
    "belay check",
    "./ci.sh",
  ];
  const endless = [
    "npm run dev",
    "npm run build && npm start",
    "npx vite",
    "npx some-tool",
    "node server.js",
    "python3 -m http.server",
    "sh -c 'node app.js'",
    "docker compose up",
    "npm run test:watch",
    "npm test -- --watchAll",
    "tsc -w",
    "tail -f log.txt",
    "tail -fn 20 log.txt",
    "sleep infinity",
    "while true; do sleep 1; done",
    "belay bg wait 1234abcd",
    "$SERVER",
  ];
  for (const command of ending) assertEquals(await wakes(command), true, command);
  for (const command of endless) assertEquals(await wakes(command), false, command);
});

Deno.test("Stop lets go only for what will wake the agent", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    const stop = async (fields: object) => {
      await agent.prompt("Go on.");
      await agent.edit("app.txt", "still broken\n");
      return await agent.stop(fields);
    };
    const task = (type: string, command?: string) => ({ background_tasks: [{ type, status: "running", command }] });
    const timer = (minutes: number) => ({ session_crons: [{ next_fire_at: Date.now() + minutes * 60_000 }] });

    for (const waking of [task("shell", "npm test"), task("workflow"), timer(60)]) {
      assertStringIncludes((await stop(waking)).notice, "it is waiting");
    }
    for (const idle of [task("shell", "npm run dev"), task("monitor"), timer(600)]) {
      assertStringIncludes((await stop(idle)).refusal, "not done");
    }
    const id = await start(agent, UNTIL_GO);
    assertStringIncludes((await stop({})).refusal, `belay bg wait ${id}`);
    await agent.belay(["bg", "cancel", id]);
  }));
