import { flipSwitch } from "../session/switch.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Switch the hooks on again",
  access: "asks",
  flags: { repo: { help: "Only for the repository: a session that was switched off stays off" } },
  async run(context) {
    const session = context.flag("repo") ? undefined : context.namedSession();
    const folder = session?.record.launchFolder ?? context.cwd;
    return { text: await flipSwitch({ folder, env: context.env, session }, false, false), json: { off: false } };
  },
};
