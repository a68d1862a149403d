import type { Launch, Running } from "../driver.ts";
import { harnessCommand } from "../harnesses.ts";
import { type Child, start } from "../process.ts";

/** `copilot -p` takes one prompt a run, so each later turn resumes the session. The user sees all that it prints. */
export function launchPrintMode({ cwd, env, screen, args }: Launch): Running {
  const id = crypto.randomUUID();
  let child: Child | undefined;
  return {
    id: () => id,
    prompt(text) {
      const argv = [...harnessCommand("copilot"), "--session-id", id, ...args, text];
      child = start(argv, { cwd, env }, { stdout: screen.show, stderr: screen.log });
      child.finish().then(
        (code) => code === 0 ? screen.endTurn() : screen.crash(new Error(`Copilot CLI exited with ${code}.`)),
        screen.crash,
      );
    },
    close: () => Promise.resolve(),
    kill: () => Promise.resolve(child?.kill()),
  };
}
