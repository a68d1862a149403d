/** Every phrase that earlier_work.ts looks for has one of these in it. Most prompts have none, and load no more. */
const WORDS =
  "we | we|last |left off|remember|recall|remind|yesterday|other day|earlier|previously| ago|session|chat|decision|" +
  "conversation|discuss|as agreed|letzte|última vez|dernière fois|прошлый раз|上次|之前讨论|前回|지난번|저번";

export function mayReferToEarlierWork(prompt: string): boolean {
  const opening = prompt.slice(0, 2000).toLowerCase();
  return WORDS.split("|").some((word) => opening.includes(word));
}
