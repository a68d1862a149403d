/** The one executable. It is a hook or the CLI, by the name that it was started under. */
import { HOOK_NAMES } from "../lib/harness/event.ts";

const [first, second] = Deno.args;
const called = first === "hook" ? second : /\/belay-([a-z-]+)$/.exec(Deno.execPath())?.[1];
const hook = HOOK_NAMES.find((name) => name === called);

if (hook && first !== "--version" && first !== "--help") {
  await (await import("../hooks/mod.ts")).serveHook(hook);
} else {
  await import("./cli.ts");
}
