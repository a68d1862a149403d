/** Puts transcripts where the harnesses keep them: the real captures, or short ones in their shape. */
import { join } from "@std/path/posix";
import type { HarnessName } from "./payloads.ts";
import { FIXTURES, writeFiles } from "./scratch.ts";
import type { World } from "./world.ts";

export const CAPTURED = {
  claude: "c888ac75-d1e6-4f5c-aaa9-b72b97e89e2b",
  claudeGoal: "7be645ce-a469-4a1f-8363-6b5458e4511e",
  codex: "01a2adce-3d5f-76c2-a1cb-3e60ac493e63",
  codexChild: "01a2adce-40a5-76a0-b77e-c498a495a4d1",
  gemini: "a25e4fa5-a7f7-402c-84ed-74ad9b67360d",
  geminiCompressed: "75f09fe0-c007-44c4-82f9-091f3a3a110a",
  copilot: "2ba37e02-dc91-4a70-be01-5862ecf375c0",
};

/** Copies every capture into the world's home, as if it had been made in the world's project. */
export function placeCaptures({ home, project }: World) {
  const copy = (from: string, to: string) => {
    for (const { name, isDirectory } of Deno.readDirSync(from)) {
      if (isDirectory) copy(join(from, name), name === "compressed" ? to : join(to, name));
      else writeFiles(to, { [name]: Deno.readTextFileSync(join(from, name)).replaceAll("/home/dev/project", project) });
    }
  };
  const folders = {
    claude: ".claude",
    codex: ".codex/sessions/2026/12/25",
    gemini: ".gemini/tmp/project/chats",
    copilot: ".copilot/session-state",
  };
  for (const [harness, to] of Object.entries(folders)) copy(join(FIXTURES, "transcripts", harness), join(home, to));
  writeFiles(home, { ".gemini/tmp/project/.project_root": project });
}

export class Transcript {
  readonly id: string;
  readonly path: string;
  readonly #folder: string;
  readonly #timestamp: string;

  constructor(
    world: World,
    readonly harness: HarnessName,
    options: { id?: string; folder?: string; at?: string } = {},
  ) {
    const id = this.id = options.id ?? crypto.randomUUID();
    const cwd = this.#folder = options.folder ?? world.project;
    this.#timestamp = options.at ?? "2026-03-04T12:00:00.000Z";
    const slug = cwd.replace(/\W/g, "-");
    const [name, head] = ({
      claude: [`.claude/projects/${slug}/${id}.jsonl`, { type: "attachment", sessionId: id, cwd }],
      codex: [`.codex/sessions/2026/03/04/rollout-2026-${id}.jsonl`, { type: "session_meta", payload: { id, cwd } }],
      gemini: [`.gemini/tmp/${slug}/chats/session-2026-${id.slice(0, 8)}.jsonl`, { sessionId: id, kind: "main" }],
      copilot: [`.copilot/session-state/${id}/events.jsonl`, {
        type: "session.start",
        data: { sessionId: id, context: { cwd } },
      }],
    } as const)[harness];
    this.path = join(world.home, name);
    writeFiles(world.home, { [name]: `${JSON.stringify(head)}\n` });
    if (harness === "gemini") writeFiles(world.home, { [`.gemini/tmp/${slug}/.project_root`]: cwd });
  }

  /** The line that holds a message. */
  line(role: "user" | "assistant", text: string, more: object = {}) {
    const isUser = role === "user";
    const item = { type: isUser ? "UserMessage" : "AgentMessage", content: [{ type: "text", text }] };
    const record = {
      claude: { type: role, message: { content: text }, turnOrigin: "human", cwd: this.#folder, sessionId: this.id },
      codex: { type: "event_msg", payload: { type: "item_completed", item } },
      gemini: { id: crypto.randomUUID(), type: isUser ? "user" : "gemini", content: [{ text }] },
      copilot: { type: `${role}.message`, data: { content: text } },
    }[this.harness];
    return `${JSON.stringify({ timestamp: this.#timestamp, ...record, ...more })}\n`;
  }

  append(text: string) {
    Deno.writeTextFileSync(this.path, text, { append: true });
    return this;
  }

  /** Messages of the user and the agent in turn. */
  say(...texts: string[]) {
    return this.append(texts.map((text, index) => this.line(index % 2 ? "assistant" : "user", text)).join(""));
  }
}
