import { assertEquals } from "@std/assert";
import { effectsOf } from "../../lib/shell/call.ts";
import { mayChangeFiles } from "../../lib/shell/harmless.ts";

const env = new Map([["HOME", "/absent/home"]]);
const effects = (command) => effectsOf({ kind: "shell", command, cwd: "/absent/app", name: "Bash", input: {} }, env);

async function matching(commands, test) {
  const answers = await Promise.all(commands.map(async (command) => test(await effects(command))));
  return commands.filter((_, index) => answers[index]);
}

Deno.test("only commands that are known to look are harmless", async () => {
  const looking = ["ls -l | head", "git -C src log -3", "rg x 2>/dev/null", "bash -lc 'cat a'", "belay status"];
  const changing = [
    "npm run format",
    "python tool.py",
    "bash tool",
    "source tool",
    "git pull",
    "ls > a",
    "sed -i s/a/b/ a",
    "find . -exec tool {} +",
    "belay check",
    "$TOOL",
  ];
  assertEquals(await matching([...looking, ...changing], (found) => mayChangeFiles(found, env)), changing);
});

Deno.test("other version control systems and forced scaffolders may destroy files", async () => {
  const plain = [
    "hg status",
    "svn diff",
    "jj log",
    "npm create vite app",
    "npm install --force",
    "kubectl create -f a",
  ];
  const destroying = [
    "hg revert --all",
    "svn revert -R .",
    "jj restore",
    "npm create vite@latest . -- --overwrite",
    "npx create-vite . --overwrite",
    "npx degit user/template . --force",
    "npx shadcn@latest add button --overwrite",
    "rails new . --force",
    "cookiecutter -f template",
    "dotnet new webapi --force",
  ];
  assertEquals(await matching([...plain, ...destroying], ({ mayDestroy }) => mayDestroy), destroying);
});
