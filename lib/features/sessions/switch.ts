import type { Handler } from "../../runtime/hook.ts";
import { notify } from "../../runtime/verdict.ts";

export const obeySwitch: Handler<"user-prompt-submit"> = {
  id: "obey-switch",
  runsWhenOff: true,
  run(_event, { chat, session }) {
    if (chat?.verb !== "off" && chat?.verb !== "on") return;
    return import("./chat.ts").then(({ switchAsTold }) => switchAsTold(chat, session));
  },
};

export const mentionBeingOff: Handler<"session-start"> = {
  id: "mention-being-off",
  runsWhenOff: true,
  run: (_event, { isOff }) =>
    isOff ? notify("Belay is off here. Type `belay on` to bring it back.", { once: "off" }) : [],
};
