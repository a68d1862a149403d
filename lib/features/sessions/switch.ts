import type { Handler } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { flipSwitch } from "../../session/switch.ts";

/** `belay off` and `belay on`, typed in chat. */
export const obeySwitch: Handler<"user-prompt-submit"> = {
  id: "obey-switch",
  runsWhenOff: true,
  async run(_event, { chat, session }) {
    if (chat?.verb !== "off" && chat?.verb !== "on") return;
    const place = { folder: session.record.launchFolder, env: session.env, session };
    const wholeRepository = /^repo/i.test(chat.rest);
    const text = await flipSwitch(place, chat.verb === "off", wholeRepository);
    return [notify(text), inform(`The user's command has been carried out: ${text}`)];
  },
};

export const mentionBeingOff: Handler<"session-start"> = {
  id: "mention-being-off",
  runsWhenOff: true,
  run: (_event, { isOff }) =>
    isOff ? notify("Belay is off here. Type `belay on` to bring it back.", { once: "off" }) : [],
};
