import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { packLauncher, packPlatform } from "../../../install/build/npm.ts";
import { PLATFORMS } from "../../../install/build/platforms.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld } from "../../support/world.ts";

const STAND_IN = '#!/bin/sh\nprintf "%s|" "$@"\ncat\n[ "$1" != die ] || kill -TERM $$\nexit 3\n';

Deno.test("the npm command passes on words, input and the exit status, and names a missing platform package", () =>
  inWorld({}, async (world) => {
    const built = join(world.folder, "built");
    writeFiles(built, { "belay": STAND_IN, "LICENSE": "ours", "THIRD-PARTY-LICENSES": "theirs" });
    const platform = PLATFORMS.find(({ target }) => target === Deno.build.target)!;
    const options = { out: world.folder };
    const files = [await packLauncher(options), await packPlatform(platform, built, options)];
    const paths = files.map((name) => join(world.folder, name));
    const installed = await world.run("npm", ["install", "--offline", "--no-audit", "--prefix", ".", ...paths]);
    assertEquals(installed.code, 0, installed.text);

    const own = `node_modules/@belay/hooks-${platform.os}-${platform.cpu}`;
    assertEquals(world.read(`${own}/THIRD-PARTY-LICENSES`), "theirs");
    for (const folder of [own, "node_modules/@belay/hooks"]) {
      assertFalse(JSON.parse(world.read(`${folder}/package.json`)).scripts);
    }
    const belay = join(world.project, "node_modules/.bin/belay");
    const { code, stdout } = await world.run(belay, ["a b", "$c"], { stdin: "typed" });
    assertEquals([code, stdout], [3, "a b|$c|typed"]);
    assertEquals((await world.run(belay, ["die"])).code, 143);

    Deno.removeSync(join(world.project, own), { recursive: true });
    assertStringIncludes((await world.run(belay, [])).stderr, `hooks-${platform.os}-${platform.cpu} is not installed`);
  }));
