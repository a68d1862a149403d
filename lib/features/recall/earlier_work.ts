/** Tells a prompt that leans on an earlier conversation from one that merely has "last" or "previous" in it. */
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";
import { searchFirst } from "./wording.ts";

const PHRASES = [
  "as discussed",
  "as previously",
  "as agreed",
  "we discussed",
  "we already discussed",
  "we talked about",
  "we already talked about",
  "letztes mal",
  "letzten mal",
  "la última vez",
  "la dernière fois",
  "в прошлый раз",
  "上次",
  "之前讨论",
  "前回",
  "지난번",
  "저번",
];

const SETTLED = "(?:decide|agree|discuss|talk|settle|conclude|choose|pick|say|end up|go with|land on|leave)";
const EARLIER = "(?:last|previous|earlier|prior|past|yesterday's)";

const PATTERNS = [
  "(?<!\\b(?:the|one|its|a) )\\blast time\\b(?![ -](?:zone|stamp|step|slot|series|value|field|column))",
  "(?<!\\bfor )\\bthe last time (?:we|you)\\b|\\b(?:like|as|from|did|said|used) the last time\\b",
  `(?:did|didn't|had|have|haven't) we (?:already |ever |not )?${SETTLED}`,
  "\\b(?:what|how|why|where|which \\w+) did we\\b|\\b(?:what|where) were we\\b",
  `\\b(?:what|how|why|as|like) we (?:already |had )?${SETTLED}`,
  "\\bwhere (?:we|you|i) left off\\b",
  "(?:remember|recall|remind me) (?:when|what|how|why|where)(?: \\w+)? (?:we|you)\\b",
  "\\b(?:we|you) (?:\\w+ed|did|said|told|made|wrote|built|chose|had|were|found)\\b[^.?!\\n]{0,60}" +
  "\\b(?:yesterday|last (?:week|month|night)|the other day|earlier|previously|(?:while|days|weeks|months) ago)\\b",
  `(?:^|\\b(?:our|in|from|during)(?: an?| the| my)? )${EARLIER} (?:session|chat|decision)s?\\b` +
  "(?![ -](?:id|token|cookie|key|object|store|state|message|bubble|window))",
  `\\b${EARLIER} (?:conversation|discussion)`,
];

export const pointToRecall: Handler<"user-prompt-submit"> = {
  id: "recall-pointer",
  feature: "recall",
  run({ prompt, fromPerson }, { belay }) {
    if (fromPerson && refersToEarlierWork(prompt)) return inform(searchFirst(belay), { once: "recall-pointer" });
  },
};

export function refersToEarlierWork(prompt: string): boolean {
  // Further down comes what was pasted.
  const opening = prompt.slice(0, 2000).toLowerCase().replaceAll("’", "'");
  if (PHRASES.some((phrase) => opening.includes(phrase))) return true;
  return PATTERNS.some((pattern) => new RegExp(pattern).test(opening));
}
