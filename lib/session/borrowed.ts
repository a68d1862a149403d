/** Which programs have run hooks that were registered for a harness. They get no session. */
import * as z from "zod/mini";
import type { Env } from "../base/env.ts";
import { Document, type Format } from "../state/document.ts";
import { homeStore } from "../state/store.ts";

const borrowedSchema = () =>
  z.object({
    /** By the program's title. `at` is a call of its latest day, and `told` says that the user has had the notice. */
    callers: z._default(z.record(z.string(), z.object({ at: z.number(), told: z.boolean() })), {}),
  });

type Borrowed = z.infer<ReturnType<typeof borrowedSchema>>;

const BORROWED: Format<Borrowed> = { version: 1, schema: borrowedSchema };

export function borrowedDocument(env: Env): Document<Borrowed> {
  return new Document(homeStore(env), "borrowed.json", BORROWED);
}
