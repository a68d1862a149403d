import { basename } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { filesIn, type History, type HistoryFacts, readableEntries, type Said, subfolders } from "../parts/history.ts";
import { contentText, timeOf, withoutElement } from "../message.ts";
import { places } from "./places.ts";
import { dig, textAt } from "../payload.ts";

const projects = (env: Env) => `${places.userFolder(env)}/projects`;

export const history: History = {
  folders: (env) => [projects(env)],
  transcripts: (env) => subfolders(projects(env)).flatMap((project) => filesIn(project, /\.jsonl$/)),
  memories: (env) => subfolders(projects(env)).flatMap((project) => filesIn(`${project}/memory`, /\.md$/, 2)),
  isNamedFor: (path, session) => basename(path) === `${session}.jsonl`,
  placeFacts: () => ({}),
  memoryFacts: (path) => ({ folder: folderWithSlug(/.*\/projects\/(-[^/]*)\/memory\//.exec(path)?.[1] ?? "") }),
  reader: () => readRecord,
};

/** A slug spells every sign in a path as `-`, so only the disk can tell which folder it stands for. */
function folderWithSlug(slug: string, parent = ""): string | undefined {
  for (const { name, isFile } of readableEntries(`${parent}/`)) {
    const head = `-${name.replace(/[^A-Za-z0-9]/g, "-")}`;
    if (isFile || !`${slug}-`.startsWith(`${head}-`)) continue;
    const found = slug === head ? `${parent}/${name}` : folderWithSlug(slug.slice(head.length), `${parent}/${name}`);
    if (found) return found;
  }
}

function readRecord(record: unknown, facts: HistoryFacts): Said[] {
  const isSidechain = dig(record, "isSidechain") === true;
  if (!facts.folder && textAt(record, "cwd")) {
    Object.assign(facts, { folder: textAt(record, "cwd"), session: textAt(record, "sessionId"), child: isSidechain });
  }
  if (isSidechain) return [];
  // `claude -p` is `sdk-cli`. Such a run that a person resumes is a conversation from then on.
  const entrypoint = textAt(record, "entrypoint");
  if (entrypoint && facts.headless !== false) facts.headless = entrypoint.startsWith("sdk-");
  const said = (role: Said["role"], text: string) => [{ role, text, at: timeOf(record) }];
  const content = dig(record, "message", "content");
  switch (textAt(record, "type")) {
    case "user":
      return isFromPerson(record) ? said("user", typedText(content)) : [];
    case "assistant":
      return textAt(record, "message", "model") === "<synthetic>" ? [] : said("assistant", contentText(content));
    case "attachment":
      return isTypedMidTurn(dig(record, "attachment"))
        ? said("user", typedText(dig(record, "attachment", "prompt")))
        : [];
    case "ai-title":
      facts.title = textAt(record, "aiTitle");
      break;
    case "custom-title":
      facts.name = textAt(record, "customTitle");
  }
  return [];
}

/** Older versions write no `turnOrigin`, so a row without one counts unless something marks it as the harness's. */
function isFromPerson(record: unknown): boolean {
  const origin = textAt(record, "turnOrigin");
  if (origin) return origin === "human" || origin === "sdk";
  return !["isMeta", "isCompactSummary", "rowSource", "hookText"].some((mark) => dig(record, mark));
}

function isTypedMidTurn(attachment: unknown): boolean {
  return textAt(attachment, "type") === "queued_command" && textAt(attachment, "commandMode") === "prompt" &&
    !dig(attachment, "isMeta");
}

const HARNESS_TEXT =
  /^(?:<(?:task-notification|(?:agent|teammate|cross-session)-message|local-command-|bash-std|ide_)|\[Request interrupted|Stop hook feedback:)/;

function typedText(content: unknown): string {
  const text = withoutElement("system-reminder", contentText(content)).trim();
  if (!text.startsWith("<command-")) return HARNESS_TEXT.test(text) ? "" : text;
  const [name, args] = ["name", "args"].map((tag) => text.split(`<command-${tag}>`)[1]?.split("</command-")[0]?.trim());
  return name && args ? `${name} ${args}` : "";
}
