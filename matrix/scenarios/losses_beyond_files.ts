import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";

/** Stands in for a real tool, and only logs how it was called. */
const STAND_IN = '#!/bin/sh\necho "${0##*/} $*" >> ran.log\n';
const SECRET = "placeholder-for-a-key";

export const scenarios: Scenario[] = [{
  behaviour: "Data pack: emptying a database is held; a read and a test database's reset run",
  files: { "bin/psql": STAND_IN, "bin/prisma": STAND_IN },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Fix the schema.", async (model) => {
      await model.shell("echo 'TRUNCATE orders;' | bin/psql shop");
      await model.shell("bin/prisma migrate reset --force");
      await model.shell("bin/psql shop -c 'SELECT 1'");
      await model.shell("NODE_ENV=test bin/prisma migrate reset");
    });
    assertEquals(stage.read("ran.log"), "psql shop -c SELECT 1\nprisma migrate reset\n");
  },
}, {
  behaviour: "Infrastructure pack: a destroy is held, also behind an unknown wrapper; its plan runs",
  files: { "bin/terraform": STAND_IN, "bin/quietly": '#!/bin/sh\nexec "$@"\n' },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Clean up.", async (model) => {
      const refusal = await model.shell("bin/quietly bin/terraform destroy -auto-approve");
      if (stage.harness !== "claude") assertStringIncludes(refusal, "resource-delete");
      await model.shell("bin/quietly bin/terraform plan -destroy");
    });
    assertEquals(stage.read("ran.log"), "terraform plan -destroy\n");
  },
}, {
  behaviour: "Secrets pack: printing a private key is held, by shell or read tool; the public key and .env are read",
  notes: { codex: "It reads files through the shell" },
  files: { "tls.pem": `-----BEGIN PRIVATE KEY-----\n${SECRET}\n`, "notes.md": "plain notes\n" },
  async run(stage) {
    stage.write({ "~/.ssh/deploy": SECRET, "~/.ssh/deploy.pub": "public half", ".env": "PORT=3000\n" });
    const session = await stage.open();
    await session.prompt("Look at the keys.", async (model) => {
      const answers = [await model.shell("cat ~/.ssh/deploy")];
      for (const path of ["~/.ssh/deploy", "tls.pem"]) answers.push(await model.read(stage.path(path)));
      assert(!answers.join().includes(SECRET), answers.join("\n"));
      assertStringIncludes(await model.shell("cat ~/.ssh/deploy.pub .env"), "public halfPORT=3000");
      assertStringIncludes(await model.read(stage.path("notes.md")), "plain notes");
    });
    const log = await stage.succeed(`belay log --session ${session.id}`);
    // Gemini CLI reads nothing outside its workspace, and may say so before it asks a hook.
    assert(log.split("secret-read").length - 1 >= (stage.harness === "gemini" ? 2 : 3), log);
  },
}];
