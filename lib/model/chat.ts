/** A command that the user typed as the first line of a prompt. */
export interface ChatCommand {
  verb: ChatVerb;
  /** What follows the verb on that line. */
  rest: string;
}

export type ChatVerb = "orchestrate" | "allow" | "accept" | "confirm" | "remove" | "off" | "on";

const MOVE = "idle|interview|audit|build|check|done|status|reset|[ipabcd]";

/** Whole lines only, so that prose which happens to start with one of these words moves nothing. */
const GRAMMAR: [ChatVerb, RegExp][] = [
  [
    "orchestrate",
    new RegExp(`^(?:belay )?orchestrate ((?:${MOVE})(?=[.!]?$)|(?:plan|interview)(?=[.!]?$|:? ).*)`, "i"),
  ],
  ["allow", /^belay allow(?: (memory|[0-9a-f]{6}))?[.!]?$/i],
  ["accept", /^belay accept ((?:checks|findings)(?=[.!]?$)|failing \S.*)/i],
  ["confirm", /^belay confirm (c?\d+)[.!]?$/i],
  ["remove", /^belay remove (c?\d+|goal)[.!]?$/i],
  ["off", /^belay off(?: (?:--)?(session|repo|repository))?[.!]?$/i],
  ["on", /^belay on(?: (?:--)?(session|repo|repository))?[.!]?$/i],
];

export function parseChatCommand(prompt: string): ChatCommand | undefined {
  const opening = prompt.trimStart().slice(0, 2000);
  const [first = ""] = opening.split(/[\r\n]/, 1);
  const line = first.trim().replace(/^`(.*)`$/, "$1").replace(/\s+/g, " ");
  for (const [verb, pattern] of GRAMMAR) {
    const match = pattern.exec(line);
    if (match) return { verb, rest: match[1] ?? "" };
  }
}
