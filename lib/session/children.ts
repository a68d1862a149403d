import * as z from "zod/mini";
import type { Work } from "../model/work.ts";
import { Document, type Format } from "../state/document.ts";
import { type Session, sessionFolder } from "./session.ts";

const childSchema = () =>
  z.object({
    id: z.string(),
    type: z.optional(z.string()),
    /** The cycle that was in audit when the subagent started. */
    audits: z.optional(z.string()),
    /** The digests of the plan, and of its Acceptance, as the subagent last read it. */
    readPlan: z.optional(z.string()),
    readAcceptance: z.optional(z.string()),
    /** The cycle or goal that was being built when the subagent started, and the keys of its findings at that time. */
    reviews: z.optional(z.object({ work: z.string(), findings: z.array(z.string()) })),
    /** The source's hash when the subagent last ran `belay review`. */
    readSource: z.optional(z.string()),
    startedAt: z.optional(z.number()),
    lastEditAt: z.optional(z.number()),
    /** The paths of that edit. */
    lastEdited: z._default(z.array(z.string()), []),
    stoppedAt: z.optional(z.number()),
    sendBacks: z._default(z.number(), 0),
    /** It was released without the evidence that it owed. */
    unresolved: z._default(z.boolean(), false),
  });

/** What the hooks saw a subagent do. */
export type Child = z.infer<ReturnType<typeof childSchema>>;

const CHILDREN: Format<{ children: Child[] }> = {
  version: 1,
  schema: () => z.object({ children: z._default(z.array(childSchema()), []) }),
};

const CHILD_LIMIT = 200;

function childrenDocument(session: Session, id = session.id): Document<{ children: Child[] }> {
  return new Document(session.home, `${sessionFolder(id)}/children.json`, CHILDREN);
}

export function childrenOf(session: Session): Child[] {
  return childrenDocument(session).readOrEmpty().children;
}

/** Changes a subagent's record, making it if this is the first that is heard of the subagent. */
export function updateChild<R>(
  session: Session,
  { id, type }: { id: string; type?: string },
  change: (child: Child) => R,
): Promise<R> {
  return childrenDocument(session).update(({ children }) => {
    let child = children.find((known) => known.id === id);
    if (!child) {
      child = childSchema().parse({ id, type });
      children.push(child);
    }
    const oldestSettled = children.findIndex((known) => !known.unresolved && known !== child);
    if (children.length > CHILD_LIMIT && oldestSettled >= 0) children.splice(oldestSettled, 1);
    return change(child);
  });
}

/** Subagents, of this session or of the work's former owners, whose missing evidence nobody has made good. */
export function unsettledChildren(session: Session, work: Work): Child[] {
  return [...new Set([...work.formerOwners, session.id])]
    .flatMap((id) => childrenDocument(session, id).readOrEmpty().children)
    .filter((child) => child.unresolved && !work.resolved[child.id]);
}
