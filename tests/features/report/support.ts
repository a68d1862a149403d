import { assertEquals } from "@std/assert";
import { must, PLAN, UNAUDITED } from "../../support/cycle.ts";
import type { World } from "../../support/world.ts";

export const TOKEN = `ghp_${"a1B2".repeat(9)}`;
export const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC";
export const MARKUP = '</style></title><script>document.title="ran"</script><img src="probe.png" onerror="alert(1)">';
export const HOSTILE = `${MARKUP} [x](probe.html) @someone fixes #12 \x1b]0;title\x07\x1b[31m\u202e ${TOKEN}`;
export const ODD_NAME = "<b>`odd` *name*\n# heading.txt";

const key = (middle: string) => {
  const filler = `${KEY_LINE}\n`.repeat(6);
  return `-----BEGIN PRIVATE KEY-----\n${filler}${KEY_LINE}${middle}\n${filler}-----END PRIVATE KEY-----\nlast\n`;
};

export const WITH_KEY = { ...UNAUDITED, "deploy.txt": key("old") };

/** A verified cycle with markup, control codes and secrets in every place that takes somebody's text. */
export async function hostileSession(world: World) {
  const agent = await world.started();
  await agent.prompt(`Fix it.\n# Heading\n${HOSTILE}`);
  await must(agent, ["start", HOSTILE, "--plan", "-"], PLAN.replace("app.txt", `app.txt ${HOSTILE}`));
  await must(agent, ["interview", "assume", HOSTILE]);
  await agent.edit("app.txt", `fixed\n${HOSTILE}\n${"wide ".repeat(70)}\n`);
  world.write({ "deploy.txt": key("new"), ".env": "DATABASE=plainword\n", [ODD_NAME]: "new\n" });
  await must(agent, ["done"]);
  await agent.stop();
  return agent;
}

/** `belay report` in the user's terminal. */
export async function report(world: World, ...args: string[]) {
  const result = await world.belay(["report", ...args]);
  assertEquals([result.code, result.stderr], [0, ""]);
  return result;
}

export const dataOf = async (world: World, ...args: string[]) => (await report(world, ...args, "--json")).json;

export const filesByGroup = ({ changes }) =>
  changes.map(({ label, files }) => [label, ...files.map(({ path }) => path)]);
