/** Whether a person's prompt asks for something to be remembered. What this misses, `belay allow memory` grants. */
import type { Handler } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import { MEMORY_GRANTED } from "./marks.ts";
import { MEMORY_ALLOWED } from "./wording.ts";

/** What may come before a request without making it a question, a negation or a statement. */
const LEAD = "^(?:(?:please|make a note to|pls|kindly|and|also|so|now|then|ok|okay|oh|hey|just|always|do|btw|finally|" +
  "(?:can|could|would|will) you|(?:i(?: would|'d)? (?:want|need|like) you|be sure|make sure|try) to|make sure you|" +
  "you (?:should|must|need to)|from now on|going forward|for (?:the future|next time)) )*";
const LATER = "(?:from now on|next time|(?:in|for) (?:the )?future(?= sessions?| reference| conversations?|$))";
const MEMORY = "(?:(?:your|the|my|our) )?(?:(?:long-term|persistent|project|global|codex|gemini|claude)(?:'s)? )?" +
  "memor(?:y|ies)";
/** After "memory", anything else starts a noun of programming, such as "memory cache". */
const END = "(?= (?:that|so|for|with|about|to say|please|now|too|folder|file)\\b|\\.md|$)";

const REQUEST = new RegExp(`${LEAD}(?:${
  [
    "(?:remember|memori[sz]e)(?! (?:to|me|when|how|what|where|why|who|if|whether)\\b)(?:$| )",
    `(?:remember|memori[sz]e|don't forget|do not forget|keep .*in mind)\\b.*\\b(?:always|never|${LATER})\\b`,
    `(?:note|save|write|make a note of) (?:this|that|it)\\b.*\\b${LATER}\\b`,
    "(?:don't|do not|never) forget(?:$| (?:that|this)\\b)",
    "keep (?:this|that|it) in mind",
    `(?:save|add|store|write|put|record|note|keep|commit)\\b.*\\b(?:to|in|into) (?:your memory|${MEMORY}${END})`,
    `(?:remove|delete|drop|forget)\\b.*\\bfrom (?:your memory|${MEMORY}${END})`,
    `(?:update|edit|clear|tidy|clean up) ${MEMORY}${END}`,
    "(?:save|add|make|create|write) (?:this as |that as |it as )?a memory(?: note)?(?= that| about|$)",
  ].join("|")
})`);

/** The plain imperative in Korean, Chinese and Japanese. */
const REQUEST_ELSEWHERE = /기억해\s?(?:줘|둬|주세요|두세요)|(?<!不要|别|不用)记住(?!了)|覚えて(?:おいて|ください)/;

/** "Keep the index in memory" is about a program, unless it says whose memory. */
const ABOUT_A_PROGRAM =
  /^(?!.*\b(?:this|that|it|note) in memory).*\b(?:store|keep|put|write|save|record)\b.*\bin memory\b/;

export const noteMemoryRequest: Handler<"user-prompt-submit"> = {
  id: "memory-request",
  feature: "guards",
  async run({ prompt, fromPerson }, { chat, session }) {
    if (!fromPerson) return;
    const isGrant = chat?.verb === "allow" && chat.rest.toLowerCase() === "memory";
    if (isGrant || asksToRemember(prompt)) await session.set(MEMORY_GRANTED, true);
    if (isGrant) return [inform(MEMORY_ALLOWED.agent), notify(MEMORY_ALLOWED.user)];
  },
};

export function asksToRemember(prompt: string): boolean {
  const sentences = ownWords(prompt).toLowerCase().replaceAll("’", "'").split(/(?<=[.!?])\s|\n/);
  return sentences.some((sentence) => {
    if (REQUEST_ELSEWHERE.test(sentence)) return true;
    const isQuestion = /(?<!, (?:ok|okay|please|will you))\?\s*$/.test(sentence);
    return sentence.split(/(?<!^remember),\s|[;:]\s|\s[-–—]\s|\s(?=and )/).some((part) => {
      const clause = part.slice(0, 300).replace(/^[\s*\-\d.)]+|[\s.!?:*]+$/g, "").replace(/\s+/g, " ");
      // "Can you remember what we did?" asks for the past, and "Remember the old parser?" for nothing.
      if (isQuestion && !/^(?:please |(?:can|could|would|will) you )/.test(clause)) return false;
      return REQUEST.test(clause) && !ABOUT_A_PROGRAM.test(clause);
    });
  });
}

/** The prompt without what it pastes or quotes. A request comes first or last, so a long middle is left out. */
function ownWords(prompt: string): string {
  const text = prompt.replace(/^(```|~~~)[^]*?(?:^\1|$(?![^]))|<hook_context>[^]*?(?:<\/hook_context>|$(?![^]))/gm, "");
  return (text.length > 8000 ? `${text.slice(0, 4000)}\n${text.slice(-4000)}` : text)
    .replace(/^\s*>.*$/gm, "")
    .replace(/`[^`\n]*`|"[^"\n]*"|“[^”\n]*”/g, "this");
}
