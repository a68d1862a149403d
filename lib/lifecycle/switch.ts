import type { Handler } from "../runtime/hook.ts";
import { inform, notify } from "../runtime/verdict.ts";
import { flipSwitch } from "../session/switch.ts";

export const obeySwitch: Handler<"user-prompt-submit"> = {
  id: "obey-switch",
  runsWhenOff: true,
  run(_event, { chat, session, env }) {
    if (chat?.verb !== "off" && chat?.verb !== "on") return;
    return flipSwitch(
      { folder: session.record.launchFolder, env, session },
      chat.verb === "off",
      /^repo/i.test(chat.rest),
    )
      .then((text) => [notify(text), inform(`The user's command has been carried out: ${text}`)]);
  },
};

export const mentionBeingOff: Handler<"session-start"> = {
  id: "mention-being-off",
  runsWhenOff: true,
  run: (_event, { isOff }) =>
    isOff ? notify("Belay is off here. Type `belay on` to bring it back.", { once: "off" }) : [],
};
