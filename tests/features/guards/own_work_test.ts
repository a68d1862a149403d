import { assertEquals } from "@std/assert";
import { sleep } from "../../../lib/base/deadline.ts";
import { invocations } from "../../../lib/session/invocations.ts";
import { inScratch, writeFiles } from "../../support/scratch.ts";
import { inSetting } from "./setting.ts";
import { verdictIn } from "./support.ts";

/** Runs a harmless command in the scratch home, between its two hooks. */
async function run(agent, command) {
  assertEquals(verdictIn(await agent.beforeShell(command)), "allow", command);
  assertEquals((await agent.world.run("sh", ["-c", command])).code, 0, command);
  await agent.afterShell(command);
}

async function assertVerdicts(agent, expected) {
  const verdicts = {};
  for (const command of Object.keys(expected)) {
    verdicts[command] = verdictIn(await agent.beforeShell(command)).replace("halt-and-report: ", "");
  }
  assertEquals(verdicts, expected);
}

/** The user changes files between two turns. */
async function userWrites(agent, files) {
  await agent.stop();
  await sleep(30);
  writeFiles(agent.world.home, files);
  await sleep(30);
  await agent.prompt("Go on.");
}

Deno.test("the session may delete what it made, but not what it only touched or the user has touched since", () =>
  inSetting(async (world) => {
    world.write({ "seed.sh": "echo rows > data/seeded.db\n" });
    const agent = await world.started("claude");
    await agent.prompt("Try things.");
    await run(
      agent,
      "mkdir ~/trial && echo a > ~/trial/a && echo a > ~/draft.txt && echo a > ~/form.txt && sh seed.sh",
    );
    await run(agent, "sed -i.old s/id/key/ data/labels.csv && git config --global core.abbrev 9");
    await run(agent, "gzip uploads/contract.pdf");
    await run(agent, "cp ~/.zshrc ~/zshrc.kept && echo '# plain' > ~/.zshrc");
    await userWrites(agent, { "form.txt": "filled in", "project/data/mine.csv": "a" });
    await run(agent, "echo more >> ~/form.txt");
    await assertVerdicts(agent, {
      "rm -rf ~/trial ~/draft.txt data/seeded.db": "allow",
      "mv ~/zshrc.kept ~/.zshrc": "allow",
      "rm ~/zshrc.kept": "file-loss",
      "rm data/labels.csv": "file-loss",
      "rm uploads/contract.pdf.gz": "file-loss",
      "rm ~/.gitconfig": "file-loss",
      "rm ~/form.txt": "file-loss",
      "rm data/mine.csv": "file-loss",
    });
  }));

Deno.test("a file saved just after a call is the user's, though the kernel's clock stamps it with an earlier time", () =>
  inSetting(async (world) => {
    const agent = await world.started("claude");
    await agent.prompt("Try things.");
    await run(agent, "echo a > src/tried.js");
    const lastTick = new Date(invocations(agent.id, new Map([["HOME", world.home]])).read().at(-1).at - 10);
    world.write({ "src/legacy.js": "// mine\n" });
    Deno.utimeSync(`${world.project}/src/legacy.js`, lastTick, lastTick);
    await assertVerdicts(agent, { "git restore src/legacy.js": "git-discard", "git clean -f src/tried.js": "allow" });
  }));

Deno.test("the session may discard its own changes and commits, but not those that are mixed with the user's", () =>
  inSetting(async (world) => {
    const agent = await world.started("claude");
    await agent.prompt("Try things.");
    await agent.edit("src/legacy.js", "// tried\n");
    await agent.edit("src/app.js", "// tried too\n");
    await agent.edit("docs/guide.md", "# Tried\n");
    await run(agent, "mkdir src/new && echo a > src/new/a.js");
    await run(agent, "git switch -qc trial && git commit -q --allow-empty -m Trial && git switch -q main");
    await userWrites(agent, { "project/docs/guide.md": "# Mine\n" });
    await agent.edit("docs/guide.md", "# Mine, tried\n");
    await assertVerdicts(agent, {
      "git restore src/legacy.js": "allow",
      "git clean -fd src": "allow",
      "git branch -D trial": "allow",
      "git restore src/app.js": "git-discard",
      "git restore docs": "git-discard",
      "git clean -fd": "git-discard",
    });
  }));

Deno.test("an only copy that was moved to a temporary folder is still one", () =>
  inSetting((world) =>
    inScratch(async (aside) => {
      const agent = await world.started("claude");
      await agent.prompt("Tidy up.");
      await run(agent, `mv ~/Documents/thesis.md ${aside}/a && mv notes.md ${aside}/notes.md && mv .env ${aside}/env`);
      await run(agent, `tar cf ${aside}/uploads.tar uploads && rm -r uploads`);
      await run(agent, `tar cf ${aside}/data.tar --remove-files data`);
      await run(agent, `mv ${aside}/a ${aside}/b && cp ${aside}/env .env`);
      await assertVerdicts(agent, {
        [`rm ${aside}/b`]: "file-loss",
        [`echo > ${aside}/b`]: "file-loss",
        [`rm -rf ${aside}`]: "file-loss",
        [`rm ${aside}/uploads.tar`]: "file-loss",
        [`rm ${aside}/data.tar`]: "file-loss",
        [`rm ${aside}/notes.md ${aside}/env`]: "allow",
        [`mv ${aside}/b ~/Documents/thesis.md`]: "allow",
      });
    })
  ));
