import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { shellWord } from "../../../lib/base/text.ts";
import { newFailures } from "../../../lib/evidence/results/failures.ts";
import { DIST, inWorld } from "../../support/world.ts";
import { inProject } from "./support.ts";

const tap = (failing: string[], exitCode = 1) =>
  `echo 1..${failing.length}; ${failing.map((name) => `echo "not ok 1 - ${name}";`).join(" ")} exit ${exitCode}`;

Deno.test("a failure is new unless that very test, or the check as a whole, failed before", () =>
  inProject({}, async (run) => {
    const cases: [now: string, before: string, expected: string[]][] = [
      [tap(["old"]), tap(["old", "mended"]), []],
      [tap(["old", "new"]), tap(["old"]), ["new"]],
      [tap(["same", "same"]), tap(["same"]), ["same #2"]],
      [tap(["hidden"], 0), "true", ["hidden"]],
      [tap(["new"]), "false", ["new"]],
      ["false", tap(["old"]), ["test"]],
      ["false", "true", ["test"]],
      ["false", "false", []],
      ["true", "false", []],
    ];
    for (const [now, before, expected] of cases) {
      assertEquals(newFailures(await run(now), await run(before)).map(({ id }) => id), expected, now);
    }
  }));

Deno.test("without a terminal, a passing check is one line", () =>
  inProject({}, async (run) => {
    assertMatch(
      (await run("seq 100; echo 1..5; printf 'ok\\tdone\\n'")).printed,
      /^✓ test passed \(exit code only, [^\n]*\)\n$/,
    );
    assertMatch((await run("echo 1..1; echo ok 1")).printed, /^✓ test passed \(1 test passed, [^\n]*\)\n$/);
    assertStringIncludes((await run("true", { cwd: "gone" })).printed, `The check's folder "gone" does not exist.`);
  }));

Deno.test(
  "a terminal gets all of a check's output, unless it is the agent's",
  { ignore: Deno.build.os !== "linux" },
  () =>
    inWorld({ "belay.toml": '[checks]\ntest = "seq 771 773"\n' }, async (world) => {
      const agent = await world.started("gemini");
      const inTerminal = async (env) =>
        (await world.run("script", ["-qc", `${shellWord(`${DIST}/belay`)} check`, "/dev/null"], { env })).stdout;
      assertMatch(await inTerminal({}), /^772\r?$/m);
      assertMatch(await inTerminal(agent.shellEnv), /^✓ test passed .*\r\n$/);
    }),
);

Deno.test("one command in two folders is two checks, which can be run by name", () =>
  inWorld({}, async (world) => {
    world.write({
      "belay.toml": `[checks]\napi = { run = "sh t.sh", cwd = "api" }\nweb = { run = "sh t.sh", cwd = "web" }\n`,
      "api/t.sh": "true",
      "web/t.sh": tap(["renders"]),
    });
    const api = await world.belay(["check", "api", "--json"]);
    assertEquals([api.code, api.json.passed, api.json.results.length], [0, false, 1]);
    assertEquals(api.json.missing, [`The check "web" ("cd web && sh t.sh") has not run on the present source yet.`]);
    const all = await world.belay(["check"]);
    assertEquals(all.code, 1);
    assertEquals(all.stdout.match(/exit code 1/g)?.length, 1, all.stdout);
    assertStringIncludes((await world.belay(["check", "api"])).stdout, `Still wanted:\n- The check "web"`);
    const [, log] = /^- renders\n(?:.*\n)*Log: (.*)$/m.exec(all.stdout)!;
    assertEquals(world.read(log!), "1..1\nnot ok 1 - renders\n");
    assertStringIncludes((await world.belay(["check", "wbe"])).stderr, `There is no check "wbe"`);
  }));
