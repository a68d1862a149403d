import * as z from "zod/mini";
import { maskSecrets } from "../base/secrets.ts";
import { clip, printable } from "../base/text.ts";
import type { Format } from "../state/document.ts";
import type { Plan } from "./plan.ts";

const reviewSchema = () =>
  z.object({
    cycle: z.string(),
    verdict: z.enum(["PASS", "FAIL"]),
    /** The digests of the plan that the reviewer read. */
    plan: z.string(),
    acceptance: z.string(),
  });

export type Review = z.infer<ReturnType<typeof reviewSchema>>;

/** A repository's reviews, oldest first. Only a hook adds one. */
export const REVIEWS: Format<{ reviews: Review[] }> = {
  version: 1,
  schema: () => z.object({ reviews: z._default(z.array(reviewSchema()), []) }),
};

export type ReviewState = "passed" | "failed" | "voided" | "wanted";

/** A FAIL clings to the plan's text, in any cycle. A PASS belongs to its cycle, and lasts while Acceptance does. */
export function reviewStateOf(reviews: Review[], cycle: string, plan: Plan): ReviewState {
  if (reviews.some((review) => review.verdict === "FAIL" && review.plan === plan.digest)) return "failed";
  const latest = reviews.findLast((review) => review.cycle === cycle);
  if (latest?.verdict !== "PASS") return "wanted";
  return latest.acceptance === plan.acceptanceDigest ? "passed" : "voided";
}

/** It starts a line or a sentence, and is not the instruction "PASS or FAIL" said back. */
const VERDICT =
  /(?:^|[.!] )[ \t#*_`✅❌-]*(?:final )?verdict[*_` ]*:[*_` \t\u00a0✅❌]*(pass|fail)(?:ed)?(?![a-z?])(?![*_` ]*(?:or|\/|\|) *[*_` ]*(?:verdict|pass|fail))/gim;

/** The last verdict in a reviewer's report. */
export function verdictIn(report: string): Review["verdict"] | undefined {
  const word = [...report.slice(-20_000).matchAll(VERDICT)].at(-1)?.[1]?.toUpperCase();
  return word === "PASS" || word === "FAIL" ? word : undefined;
}

const LONGEST_REASONS = 2000;
const FEWEST_LETTERS = 12;

/** A report without its verdict, as it is kept. Empty if it says next to nothing else. */
export function reasonsIn(report: string): string {
  const masked = maskSecrets(printable(report.slice(-20_000)));
  const reasons = masked.replace(VERDICT, (verdict) => /^[.!]/.exec(verdict)?.[0] ?? "").trim();
  const letters = reasons.match(/\p{L}/gu) ?? [];
  return letters.length < FEWEST_LETTERS ? "" : clip(reasons, LONGEST_REASONS);
}
