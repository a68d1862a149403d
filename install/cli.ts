import { COMMANDS } from "../lib/cli/commands.ts";
import { runCli } from "../lib/cli/main.ts";

export async function serveCli(): Promise<never> {
  const status = await runCli(Deno.args, {
    ...COMMANDS,
    install: () => import("./commands/install.ts"),
    uninstall: () => import("./commands/uninstall.ts"),
    permit: () => import("./commands/permit.ts"),
    doctor: () => import("./commands/doctor.ts"),
  }, Deno.env);
  // A wait for a lock that was given up would otherwise keep the process alive.
  Deno.exit(status);
}
