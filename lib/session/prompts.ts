/** What the user asked for, in their own words, so that a reviewer need not take the agent's account of it. */
import * as z from "zod/mini";
import { maskSecrets } from "../base/secrets.ts";
import { clip } from "../base/text.ts";
import type { Format } from "../state/document.ts";
import { Journal } from "../state/journal.ts";
import { type Session, sessionFolder } from "./session.ts";
import { TURN_PROMPT } from "./state.ts";

const userPromptSchema = () => z.object({ at: z.number(), text: z.string() });

export type UserPrompt = z.infer<ReturnType<typeof userPromptSchema>>;

const USER_PROMPT: Format<UserPrompt> = { version: 1, schema: userPromptSchema };

const LONGEST_PROMPT = 8000;
/** The prompt that set the work going is often only "yes, do that". */
const PROMPTS_BEFORE_WORK = 3;

export function promptLog(session: Session, id = session.id): Journal<UserPrompt> {
  return new Journal(session.home, `${sessionFolder(id)}/prompts.jsonl`, USER_PROMPT);
}

export function notePrompt(session: Session, prompt: string): Promise<void> {
  // Masking comes first, as a secret that was clipped may no longer look like one.
  const masked = maskSecrets(prompt.slice(0, 2 * LONGEST_PROMPT));
  return promptLog(session).append({ at: Date.now(), text: clip(masked, LONGEST_PROMPT) });
}

/** When a person last spoke in this session, or 0. */
export function lastPromptAt(session: Session): number {
  return session.get(TURN_PROMPT)?.at ?? 0;
}

/** The prompts that led to work which began at `startedAt`, and all since, also those to its former owners. */
export function promptsAbout(session: Session, startedAt: number): UserPrompt[] {
  const owners = new Set([...session.work().formerOwners, session.id]);
  const prompts = [...owners].flatMap((id) => promptLog(session, id).read()).sort((a, b) => a.at - b.at);
  const before = prompts.filter(({ at }) => at <= startedAt);
  return [...before.slice(-PROMPTS_BEFORE_WORK), ...prompts.slice(before.length)];
}
