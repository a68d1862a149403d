import { assert, assertEquals, assertMatch } from "@std/assert";
import { snapshot } from "../install/machine.ts";
import { holdsUntilRelease, must, planned, UNAUDITED } from "../support/cycle.ts";
import { inWorld } from "../support/world.ts";
import { FORBIDDEN } from "./support.ts";

const DAMAGE: Record<string, (text: string) => string> = {
  "cut short": (text) => text.slice(0, text.length / 2),
  "of a newer format": (text) => text.replace(/"format":\d+/, '"format":999'),
};

Deno.test("whichever stored file is damaged, no unearned gate passes, guards refuse and the file is kept", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await must(agent, ["goal", "start", "Mend the app"]);
    await must(agent, ["goal", "criterion", "It is fixed", "--run", "grep -q fixed app.txt"]);
    await planned(agent);
    await agent.edit("app.txt", "still broken\n");
    await agent.belay(["check"]);
    await must(agent, ["bg", "run", "--foreground", "--", "true"]);
    await agent.stop();
    // These only save time, and are built anew.
    const isCache = (path: string) => /\/(recall|settings)\/|\/modes\.json$/.test(path);
    const paths = Object.keys(snapshot(world.home)).filter((path) => /\.(json|state)$/.test(path));
    for (const path of paths) {
      const whole = Deno.readTextFileSync(path);
      for (const [kind, damage] of Object.entries(DAMAGE)) {
        const where = `${path}, ${kind}`;
        Deno.writeTextFileSync(path, damage(whole));
        for (const args of [["orchestrate", "done"], ["goal", "done"]]) {
          const { code, text } = await agent.belay(args);
          assertEquals(code, 1, `${where}: ${text}`);
          if (/\/(session\.json|work\.state)$/.test(path)) assertMatch(text, /is damaged|newer Belay/);
        }
        assert((await agent.beforeShell(FORBIDDEN)).refusal, where);
        assertEquals((await agent.edit("app.txt", `${kind}\n`)).refusal, "", where);
        await holdsUntilRelease(agent);
        if (!isCache(path)) assertEquals(Deno.readTextFileSync(path), damage(whole), where);
      }
      Deno.writeTextFileSync(path, whole);
    }
    console.log(`${paths.length} files, each damaged in ${Object.keys(DAMAGE).length} ways`);
  }));

Deno.test("a pass whose receipt is damaged or gone counts for nothing", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "new.txt": "" });
    for (const spoil of [(path: string) => Deno.writeTextFileSync(path, "{"), Deno.removeSync]) {
      await must(agent, ["check"]);
      assertEquals((await agent.stop()).refusal, "");
      Object.keys(snapshot(`${world.project}/.belay/receipts`)).forEach((path) => spoil(path));
      assertMatch((await agent.stop()).refusal, /The check "test"/);
    }
  }));
