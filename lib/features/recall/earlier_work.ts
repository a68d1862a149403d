/** Tells a prompt that leans on an earlier conversation from one that merely has "last" or "previous" in it. */
import type { HookContext } from "../../runtime/hook.ts";
import { inform, type Verdict } from "../../runtime/verdict.ts";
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

/** Compiling a pattern costs more than the rest of the hook, so each is tried only if one of its words is there. */
const CUES: [words: string[], pattern: string][] = [
  [
    ["last time"],
    "(?<!\\b(?:the|one|its|a) )\\blast time\\b(?![ -](?:zone|stamp|step|slot|series|value|field|column))",
  ],
  [["the last time"], "(?<!\\bfor )\\bthe last time (?:we|you)\\b|\\b(?:like|as|from|did|said|used) the last time\\b"],
  [["did we", "didn't we", "had we", "have we", "haven't we"], `(?:d|n't|have) we (?:already |ever |not )?${SETTLED}`],
  [["did we", "were we"], "\\b(?:what|how|why|where|which \\w+) did we\\b|\\b(?:what|where) were we\\b"],
  [["what we", "how we", "why we", "as we", "like we"], `\\b(?:what|how|why|as|like) we (?:already |had )?${SETTLED}`],
  [["left off"], "\\bwhere (?:we|you|i) left off\\b"],
  [
    ["remember", "recall", "remind"],
    "(?:remember|recall|remind me) (?:when|what|how|why|where)(?: \\w+)? (?:we|you)\\b",
  ],
  [
    ["yesterday", "last week", "last month", "last night", "other day", "earlier", "previously", " ago"],
    "\\b(?:we|you) (?:\\w+ed|did|said|told|made|wrote|built|chose|had|were|found)\\b[^.?!\\n]{0,60}" +
    "\\b(?:yesterday|last (?:week|month|night)|the other day|earlier|previously|(?:while|days|weeks|months) ago)\\b",
  ],
  [
    ["session", "chat", "decision"],
    `(?:^|\\b(?:our|in|from|during)(?: an?| the| my)? )${EARLIER} (?:session|chat|decision)s?\\b` +
    "(?![ -](?:id|token|cookie|key|object|store|state|message|bubble|window))",
  ],
  [["conversation", "discussion"], `\\b${EARLIER} (?:conversation|discussion)`],
];

export function pointerFor(prompt: string, context: HookContext): Verdict | undefined {
  if (refersToEarlierWork(prompt)) return inform(searchFirst(context.belay), { once: "recall-pointer" });
}

export function refersToEarlierWork(prompt: string): boolean {
  // Further down comes what was pasted.
  const opening = prompt.slice(0, 2000).toLowerCase().replaceAll("’", "'");
  const has = (words: string) => opening.includes(words);
  return PHRASES.some(has) || CUES.some(([words, pattern]) => words.some(has) && new RegExp(pattern).test(opening));
}
