import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { runProcess } from "../../lib/evidence/process.ts";
import { WatchModeDetector } from "../../lib/evidence/watch_mode.ts";
import { eventually, hasEnded } from "../features/jobs/support.ts";
import { must, refused } from "../support/cycle.ts";
import { type Agent, inWorld } from "../support/world.ts";

function withCheck(script: string, seconds: number, body: (agent: Agent) => unknown) {
  const settings = `[checks]\ntest = "sh check.sh"\n[workflow]\ncheck_timeout_seconds = ${seconds}\n`;
  return inWorld({ "check.sh": script, "belay.toml": settings }, async (world) => body(await world.started()));
}

Deno.test("a runner that watches unless CI is set runs once", () =>
  withCheck('[ -n "$CI" ] || sleep 300', 30, (agent) => must(agent, ["check"])));

Deno.test("a check that waits for changes is ended before its limit, and watch mode is named", () =>
  withCheck("echo 'PASS  Waiting for file changes...'; sleep 300", 200, async (agent) => {
    assertMatch(await refused(agent, ["check"]), /ended while it waited for files to change[^]*watch mode/);
  }));

Deno.test("only a flag that turns watching on suggests watch mode", () => {
  const isLikely = (line: string) => new WatchModeDetector([line]).isLikely;
  for (const line of ["jest --watch", "jest --watchAll --ci", "vitest --watch=true"]) assert(isLikely(line), line);
  for (const line of ["jest --watchAll=false", "ng test --watch false", "jest --watchman"]) {
    assert(!isLikely(line), line);
  }
});

Deno.test("a check that runs out of time takes its orphans and stubborn children with it", () => {
  const script = `(sleep 300 & echo $! > ../orphan)\nsh -c 'trap "" TERM; echo $$ > ../stubborn; sleep 300' &\nwait`;
  return withCheck(script, 2, async (agent) => {
    assertStringIncludes(await refused(agent, ["check"]), "ran out of time");
    const pids = ["../orphan", "../stubborn"].map((name) => Number(agent.world.read(name)));
    await eventually(() => pids.every(hasEnded));
  });
});

Deno.test("a command's output and exit code come through as they are", async () => {
  for (const [command, exitCode] of [["cat; echo hi", 0], ["echo hi >&2; exit 7", 7], ["echo hi; kill $$", 143]]) {
    const result = await runProcess(command, { cwd: "/" });
    assertEquals([result.exitCode, result.tail], [exitCode, "hi\n"]);
  }
});
