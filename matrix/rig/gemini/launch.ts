import { join } from "@std/path/posix";
import type { Launch, Running } from "../driver.ts";
import { harnessCommand } from "../harnesses.ts";
import { type Child, start } from "../process.ts";

const START_UP_CHATTER = /^(YOLO mode is enabled|Warning: 256-color support)/;

/** Headless Gemini CLI takes one prompt a run, so each later turn resumes the session in a new process. */
export function launchGemini({ cwd, env, modelUrl, screen, args, asksForCommands }: Launch): Running {
  const id = crypto.randomUUID();
  const offline = {
    GEMINI_API_KEY: "scripted",
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_CLI_NO_RELAUNCH: "true",
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: join(env.HOME!, "no-system-settings.json"),
    GEMINI_CLI_SYSTEM_DEFAULTS_PATH: join(env.HOME!, "no-system-defaults.json"),
  };
  let child: Child | undefined;
  return {
    id: () => id,
    prompt(text, { planMode }) {
      const usualMode = asksForCommands ? "auto_edit" : "yolo";
      const flags = ["--model", "gemini-2.5-pro", "--approval-mode", planMode ? "plan" : usualMode];
      const argv = [...harnessCommand("gemini"), ...flags, child ? "--resume" : "--session-id", id, ...args];
      child = start([...argv, `--prompt=${text}`], { cwd, env: { ...env, ...offline } }, {
        stdout() {},
        stderr: (line) => START_UP_CHATTER.test(line) || screen.show(line),
      });
      child.finish().then(
        (code) => code === 0 ? screen.endTurn() : screen.crash(new Error(`Gemini CLI exited with ${code}.`)),
        screen.crash,
      );
    },
    close: () => Promise.resolve(),
    kill: () => Promise.resolve(child?.kill()),
  };
}
