import type { Handler } from "../runtime/hook.ts";
import { inform, notify } from "../runtime/verdict.ts";
import { switchRepository, switchSession } from "../session/switch.ts";

export const obeySwitch: Handler<"user-prompt-submit"> = {
  id: "obey-switch",
  runsWhenOff: true,
  run(_event, { chat, session, env }) {
    if (chat?.verb !== "off" && chat?.verb !== "on") return;
    const off = chat.verb === "off";
    const wholeRepository = /^repo/i.test(chat.rest);
    const text = off
      ? `Belay is off for this ${wholeRepository ? "repository" : "session"}. Typing \`belay on\` brings it back.`
      : "Belay is on.";
    return Promise.all([
      (!off || wholeRepository) && switchRepository(session.record.launchFolder, env, off),
      (!off || !wholeRepository) && switchSession(session, off),
    ]).then(() => [notify(text), inform(`The user's command has been carried out: ${text}`)]);
  },
};

export const mentionBeingOff: Handler<"session-start"> = {
  id: "mention-being-off",
  runsWhenOff: true,
  run: (_event, { isOff }) =>
    isOff ? notify("Belay is off here. Type `belay on` to bring it back.", { once: "off" }) : [],
};
