/** The assertions of a test that is a shell script. They are ordinary commands, and their quotes hold code. */
import { type CodeToken, codeTokensOf } from "../findings/tokens.ts";

const TEST = /^(?:\[\[?|test) (?:.* (?:[=!]?=|=~|-(?:eq|ne|[lg][te])) |.*\|\|.*\b(?:fail\w*|die|exit 1)\b|.* \]\]?$)/;
const CHECKING_COMMAND = /^(?:assert|refute|check|expect)\w* |(?:^|\| *)(?:diff|cmp|grep -\w*q\w*) /;
/** What follows the condition says how to report a failure, unless it drops the failure. */
const REPORT = /(?:; *then\b|(?:\|\||&&)(?! *(?:true\b|:|\[|test ))).*/;
const COMPARES_EXACTLY = /^(?:[=!]?=|-eq|-ne)$/;

export function shellAssertionsIn(path: string, text: string): { source: string; tokens: CodeToken[] }[] {
  const lines = Map.groupBy(codeTokensOf(path, text), ({ line }) => line).values();
  return [...lines].flatMap((tokens) => {
    const first = tokens[0]!;
    const source = text.slice(first.from, tokens.at(-1)!.to);
    const command = source.replace(/^(?:if +)?(?:! +)?/, "");
    if (!TEST.test(command) && !CHECKING_COMMAND.test(command)) return [];
    const words = command.replace(REPORT, "").replace(/^test /, "").match(/-?\w+|[=!]?=|\|\|/g) ?? [];
    return words.length ? [{ source, tokens: words.map((word) => tokenFor(word, first)) }] : [];
  });
}

function tokenFor(word: string, place: CodeToken): CodeToken {
  if (COMPARES_EXACTLY.test(word)) return { ...place, kind: "mark", text: "==" };
  return { ...place, kind: /^\d+$/.test(word) ? "number" : "word", text: word };
}
