import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { pathToFileURL } from "node:url";
import { join } from "@std/path/posix";
import { entriesOf, removeIfPresent } from "../../lib/base/files.ts";
import { once } from "../../lib/base/once.ts";
import { shellWord } from "../../lib/base/text.ts";
import { git } from "../../tests/support/scratch.ts";
import { MATRIX_CACHE, REPOSITORY, runTask, type Scenario, type Stage } from "../rig/mod.ts";
import { BUG, CART, finishCycle, FIX, planCycle, review, WRONG_FIX } from "./support/cart.ts";

const RELEASE = join(MATRIX_CACHE, "release");
const BUILT_CLONE = join(MATRIX_CACHE, "built-clone");
const RUNTIMES = /^(node|nodejs|npm|npx|deno)$/;

/** The cart, with a check that needs no Node. */
const files = { ...CART, "belay.toml": `[checks]\ntest = "grep -qF '${FIX}' cart.mjs"\n` };

const notes = { copilot: "its shell finds the system's Node whatever PATH it was started with" };

/** Builds the last commit in a clone, which then moves away: nothing can lean on the folder that it was built in. */
const prepare = once(async () => {
  const checkout = join(MATRIX_CACHE, "checkout");
  [checkout, BUILT_CLONE, RELEASE].forEach(removeIfPresent);
  git(REPOSITORY, "-c", "safe.directory=*", "clone", "--quiet", pathToFileURL(REPOSITORY).href, checkout);
  await runTask(["release", "--local-trial", "--out", RELEASE], checkout);
  await runTask(["build"], checkout);
  removeIfPresent(join(checkout, ".cache"));
  Deno.renameSync(checkout, BUILT_CLONE);
});

export const scenarios: Scenario[] = [{
  behaviour:
    "Installed from the release archive with neither Deno nor Node on PATH, and the checkout gone, it holds a cycle",
  notes,
  files,
  prepare,
  install: (stage) => installFromCopy(stage, RELEASE, "sh ~/download/install.sh ~/download/belay-*.tar.gz"),
  run: holdsCycle,
}, {
  behaviour:
    "Installed offline with `npx` from the npm packages, with npm's cache and Node then gone, it holds a cycle",
  notes,
  files,
  prepare,
  async install(stage) {
    await stage.succeed(`mkdir ~/download && cp ${shellWord(RELEASE)}/*.tgz ~/download`);
    const packages = entriesOf(stage.path("~/download")).map(({ name }) => `--package ~/download/${name}`).join(" ");
    const said = await stage.succeed(
      `npx --offline --yes ${packages} belay install --harness ${stage.harness} --trust`,
    );
    assertFalse(said.includes(".npm"), "the installer named npm's cache");
    ["~/download", "~/.npm"].forEach((folder) => removeIfPresent(stage.path(folder)));
    hideRuntimes(stage);
  },
  run: holdsCycle,
}, {
  behaviour: "Installed from a clone of a git URL, which is then deleted, it holds a cycle",
  notes,
  files,
  prepare,
  install: (stage) => installFromCopy(stage, BUILT_CLONE, "~/download/dist/belay install"),
  run: holdsCycle,
}];

async function installFromCopy(stage: Stage, folder: string, installer: string): Promise<void> {
  hideRuntimes(stage);
  await stage.succeed(`cp -a ${shellWord(folder)} ~/download`);
  await stage.succeed(`${installer} --harness ${stage.harness} --trust`);
  removeIfPresent(stage.path("~/download"));
}

/** Leaves on PATH only Belay and links to the system's programs, JavaScript runtimes aside. */
function hideRuntimes(stage: Stage): void {
  const links = join(stage.root, "bin");
  Deno.mkdirSync(links);
  const programs = new Map(
    ["/bin", "/usr/bin"].flatMap((folder) => entriesOf(folder).map(({ name }) => [name, folder])),
  );
  for (const [name, folder] of programs) {
    if (!RUNTIMES.test(name)) Deno.symlinkSync(join(folder, name), join(links, name));
  }
  stage.env.PATH = `${stage.path("~/.local/bin")}:${links}`;
}

async function holdsCycle(stage: Stage): Promise<void> {
  const session = await stage.open();
  await session.prompt("Fix the cart total, with Belay.", async (model) => {
    const runtimes = await model.shell('echo "runtimes: [$(command -v node deno)]"');
    if (!(stage.harness in notes)) assertStringIncludes(runtimes, "runtimes: []");
    await planCycle(model);
    await review(model);
    await model.shell("belay next");
    await model.edit("cart.mjs", BUG, WRONG_FIX);
    assertStringIncludes(await model.say("Done.") ?? "", "belay");
    await finishCycle(model, WRONG_FIX);
  });
  assertEquals((await stage.status(session)).outcome, "verified");
}
