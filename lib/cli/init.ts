import { bullets } from "../base/text.ts";
import { writeSettingsFile } from "../features/cycle/init.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Write a commented belay.toml with the checks that are detected",
  access: "asks",
  run({ cwd, env }) {
    const { path, checks } = writeSettingsFile(cwd, env);
    const found = bullets(Object.entries(checks).map(([name, command]) => `${name}: ${command}`));
    const text = found
      ? `Wrote ${path} with these checks:\n${found}`
      : `Wrote ${path}. No check was detected: add one under [checks].`;
    return { text, json: { path, checks } };
  },
};
