import { assertEquals } from "@std/assert";
import { planned, UNAUDITED } from "../support/cycle.ts";
import type { Agent } from "../support/world.ts";
import { onEachHarness, startAfter, succeeds, testUnless } from "./support.ts";

const lacking = !succeeds("strace -f -o /dev/null true") && "strace";

/** The names of the programs that were executed while `body` ran. */
async function programsDuring({ world }: Agent, body: () => Promise<unknown>): Promise<string[]> {
  const log = `${world.folder}/executed`;
  Deno.writeTextFileSync(log, "");
  const stopTracing = startAfter(world, `set -- strace -f -A -o "${log}" -e trace=execve "$@"`);
  await body().finally(stopTracing);
  return [...Deno.readTextFileSync(log).matchAll(/execve\("(?:[^"]*\/)?([^"/]+)"/g)].map(([, name]) => name!);
}

testUnless(
  lacking,
  "the hooks around a harmless call start no process",
  () =>
    onEachHarness(UNAUDITED, async (agent) => {
      const everyday = async () => {
        await agent.beforeShell("git status && ls -la | wc -l");
        await agent.afterShell("ls");
        await agent.edit("app.txt", "edited\n");
      };
      const hooks = ["pre-tool-use", "post-tool-use", "pre-tool-use", "post-tool-use"];
      await agent.edit("app.txt", "the turn's checkpoint is taken\n");
      assertEquals(await programsDuring(agent, everyday), hooks.map((hook) => `belay-${hook}`));

      await planned(agent);
      await agent.edit("app.txt", "the phase's checkpoint is taken\n");
      assertEquals(await programsDuring(agent, everyday), hooks.map((hook) => `belay-${hook}`));
    }),
);

const NO_DEFAULT_CHECK = { ...UNAUDITED, "belay.toml": `${UNAUDITED["belay.toml"]}ask_for_checks = false\n` };

testUnless(
  lacking,
  "a prompt and Stop start a process only to compare the turn's source",
  () =>
    onEachHarness(NO_DEFAULT_CHECK, async (agent) => {
      await agent.edit("app.txt", "edited\n");
      assertEquals(await programsDuring(agent, () => agent.prompt("Now rename it.")), ["belay-user-prompt-submit"]);
      assertEquals(await programsDuring(agent, () => agent.stop()), ["belay-stop"]);
    }),
);
