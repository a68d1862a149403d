/** The one executable. It is a hook or the CLI, by the name that it was started under. */
import { serveHook } from "../hooks/mod.ts";
import { HOOK_NAMES } from "../lib/harness/event.ts";

const [first, second] = Deno.args;
// Linux appends " (deleted)" when an upgrade has just replaced the file.
const called = first === "hook" ? second : /\/belay-([a-z-]+)(?: \(deleted\))?$/.exec(Deno.execPath())?.[1];
const hook = HOOK_NAMES.find((name) => name === called);

if (hook && first !== "--version" && first !== "--help") {
  await serveHook(hook);
} else {
  const { serveCli } = await import("./cli.ts");
  await serveCli();
}
