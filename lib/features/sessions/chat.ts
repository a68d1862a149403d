/** `belay off`, `belay on` and `belay allow`, typed in chat. */
import type { ChatCommand } from "../../model/chat.ts";
import { allow } from "../../runtime/held_calls.ts";
import { inform, notify, type Verdict } from "../../runtime/verdict.ts";
import type { Session } from "../../session/session.ts";
import { flipSwitch } from "../../session/switch.ts";

export async function switchAsTold({ verb, rest }: ChatCommand, session: Session): Promise<Verdict[]> {
  const place = { folder: session.record.launchFolder, env: session.env, session };
  const text = await flipSwitch(place, verb === "off", /^repo/i.test(rest));
  return [notify(text), inform(`The user's command has been carried out: ${text}`)];
}

export function allowAsTold({ rest: code }: ChatCommand, session: Session): Promise<Verdict[]> {
  return session.update((record) =>
    allow(record, code)
      ? [inform("The user allowed the held call, once. Make exactly that call again."), notify("Allowed, once.")]
      : [notify(`No call is held${code && ` under ${code}`}, so nothing was allowed.`)]
  );
}
