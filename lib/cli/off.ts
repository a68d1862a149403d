import { flipSwitch } from "../session/switch.ts";
import type { Command } from "./command.ts";

export const command: Command = {
  summary: "Switch the hooks off, for a session or this repository",
  access: "asks",
  details: "Without a session, as in a plain terminal, it applies to the repository. The user can type it in chat too.",
  flags: { repo: { help: "For every session in this repository" } },
  async run(context) {
    const session = context.namedSession();
    const wholeRepository = context.flag("repo") || !session;
    const folder = session?.record.launchFolder ?? context.cwd;
    const text = await flipSwitch({ folder, env: context.env, session }, true, wholeRepository);
    return { text, json: { off: true, scope: wholeRepository ? "repository" : "session" } };
  },
};
