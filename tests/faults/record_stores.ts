/** `deno run -A tests/faults/record_stores.ts <number>`: records the built Belay's two stores as a new fixture. */
import { assert } from "@std/assert";
import { lstatOf } from "../../lib/base/files.ts";
import { parcelDocument } from "../../lib/features/continuity/parcel.ts";
import { addHistory } from "../../lib/model/work.ts";
import { sessionOf, workOf } from "../features/continuity/support.ts";
import { finish } from "../features/jobs/support.ts";
import { must, PLAN, planned, review } from "../support/cycle.ts";
import { Transcript } from "../support/history.ts";
import { spawnTool } from "../support/payloads.ts";
import { makeRepository, writeFiles } from "../support/scratch.ts";
import type { Agent } from "../support/world.ts";
import { EDITS, HOME, pack, PROJECT, STORE_FIXTURES, STUDIO as world } from "./stores.ts";
import { FORBIDDEN } from "./support.ts";

/** What a hand-over leaves if it is killed before the old owner lets go. */
function leaveVoidParcel(agent: Agent) {
  const work = workOf(agent);
  addHistory(work, "agent", "Handed over");
  return parcelDocument(sessionOf(agent)).update(() => {}, () => ({ to: "nobody", work }));
}

/** An open goal, and a reviewed cycle in its last phase. */
async function workOnGoal(agent: Agent) {
  await agent.hook("post-tool-use", { tool_name: "ExitPlanMode", tool_response: { plan: PLAN } });
  const schedule = { tool_name: "CronCreate", tool_input: { cron: "0 9 * * *", prompt: "Look again" } };
  await agent.hook("post-tool-use", { ...schedule, tool_response: { id: "daily" } });
  await agent.before(spawnTool("claude", "Look around.", "Explore"));
  await must(agent, ["goal", "start", "Mend the app"]);
  await must(agent, ["goal", "step", "Fix the app"]);
  await must(agent, ["goal", "criterion", "It says fixed", "--run", "grep -q fixed app.txt"]);
  await must(agent, ["goal", "criterion", "The user likes it"]);
  await agent.prompt("belay confirm c2");
  await planned(agent);
  await review(agent);
  await must(agent, ["next"]);
  for (const [name, content] of Object.entries(EDITS)) await agent.edit(name, content);
  await agent.beforeShell(FORBIDDEN);
  for (const command of ["next", "check", "map"]) await must(agent, [command]);
  await agent.afterShell("belay map");
  await agent.stop();
  await finish(agent, "echo built");
  await leaveVoidParcel(agent);
}

async function recordSessions() {
  makeRepository(world.project, PROJECT);
  writeFiles(world.home, HOME);
  new Transcript(world, "claude", { id: "kept" }).say("Why is the walrus slow?", "It lacks an index.");
  new Transcript(world, "claude", { id: "forgotten" }).say("A private matter.");
  await world.belay(["recall", "index"]);
  await world.belay(["recall", "forget", "forgotten"]);
  await world.belay(["checkpoint", "save", "untouched"]);

  const codex = await world.started("codex", "codex-session");
  const goal = { tool_name: "create_goal", tool_input: { objective: "Native" } };
  await codex.hook("post-tool-use", { ...goal, tool_response: { goal: { status: "active" } } });
  const gemini = await world.started("gemini", "gemini-session");
  await gemini.subagent();
  for (const line of ["belay off repository", "belay on", "belay off"]) await gemini.prompt(line);
  await workOnGoal(await world.started("claude", "claude-session"));
}

const fixture = `${STORE_FIXTURES}/${Deno.args[0]}`;
assert(Deno.args[0] && !lstatOf(fixture), "Name a new number: a recorded fixture never changes.");
Deno.mkdirSync(world.folder);
try {
  await recordSessions();
  pack(fixture);
} finally {
  Deno.removeSync(world.folder, { recursive: true });
}
