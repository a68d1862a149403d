/** Tells a prompt that leans on an earlier conversation from one that merely has "last" or "previous" in it. */

/** Every cue has one of these, and most prompts none, so most never pay for compiling the cues. */
const HINT = /\b(?:we|you|last|previous|earlier|prior|past|yesterday|discussed|agreed|mentioned|left|letzte)|[^ -~\s]/i;

const SETTLED = "(?:decide|agree|discuss|talk|settle|conclude|choose|pick|say|end up|go with|land on|leave)";
const BACK_THEN =
  "(?:yesterday|last (?:week|month|night|session)|the other day|earlier|previously|a while (?:ago|back)|" +
  "(?:days|weeks|months) ago)";

const CUES = [
  "(?<!\\b(?:the|one|its|a) )\\blast time\\b(?![ -](?:zone|stamp|step|slot|series|value|field|column))",
  "(?<!\\bfor )\\bthe last time (?:we|you)\\b|\\b(?:like|as|from|did|said|used) the last time\\b",
  `\\b(?:did|didn't|had|have|haven't) we (?:already |ever |not )?${SETTLED}`,
  `\\b(?:what|how|why|where|which \\w+) (?:did|had) we\\b|\\bwhat (?:were|have) we (?:been )?(?:doing|working)`,
  `\\b(?:what|how|why|as|like) we (?:already |had )?${SETTLED}|\\bwe (?:already )?(?:discussed|talked about)\\b`,
  "\\bas (?:previously )?(?:discussed|agreed)\\b|\\bwhere (?:we|you|i) left off\\b",
  "\\b(?:remember|recall|remind me) (?:when|what|how|why|where|that)(?: \\w+)? (?:we|you)\\b",
  `\\b(?:we|you) (?:\\w+ed|did|do|said|told|made|wrote|built|chose|had|were|found)\\b[^.?!\\n]{0,60}\\b${BACK_THEN}\\b`,
  "\\b(?:our|(?:in|from|during) (?:an?|the|my)) (?:last|previous|earlier|prior|past) (?:session|conversation|chat|" +
  "discussion|decision)s?\\b(?![ -](?:id|token|cookie|key|object|store|state|message|bubble|window))",
  "\\b(?:previous|earlier|last|yesterday's) (?:conversation|discussion)\\b|^(?:last|previous|yesterday's) session\\b",
  "\\bletztes? mal\\b|\\bletzten mal\\b|la última vez|la dernière fois|в прошлый раз|上次|之前(?:讨论|说|决定)|前回|지난\\s?번|저번",
];

export function refersToEarlierWork(prompt: string): boolean {
  // Further down comes what was pasted.
  const opening = prompt.slice(0, 2000).replaceAll("’", "'");
  return HINT.test(opening) && new RegExp(CUES.join("|"), "i").test(opening);
}
