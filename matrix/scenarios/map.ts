import { assert, assertMatch, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";

const USERS = Array.from({ length: 40 }, (_, n) => [
  `src/page${n}.js`,
  `import { price } from "./price.js";\nexport const page${n} = () => price(${n});\n`,
]);

export const scenarios: Scenario[] = [{
  behaviour: "The map is mentioned at the start, runs as printed, and is cached",
  files: { "src/price.js": "export function price(cents) { return cents / 100; }\n", ...Object.fromEntries(USERS) },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Get to know this repository.", async (model) => {
      const command = /run `([^`]+ map)`/.exec(model.context)?.[1];
      assert(command, "Session start did not mention the map.");
      assertStringIncludes(await model.shell(`${command} --budget 50`), "export function price(cents)");
      assertMatch(await model.shell(`${command} --budget 50 --json`), /parsed\\?": 0,/);
    });
  },
}];
