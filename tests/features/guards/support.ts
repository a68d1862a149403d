import { assertEquals } from "@std/assert";
import type { GuardCaller } from "../../../lib/features/guards/commands.ts";
import { examine } from "../../../lib/features/guards/commands.ts";
import { callOf, makePlayground, type Playground } from "../../../lib/features/guards/playground.ts";
import type { Sample } from "../../../lib/features/guards/rule.ts";
import type { readAnswer } from "../../support/payloads.ts";
import { inScratch } from "../../support/scratch.ts";

/** A home with a dirty repository at `~/project` and a managed worktree of it. */
export function inPlayground(body: (playground: Playground) => unknown) {
  return inScratch(async (folder) => body(await makePlayground(folder, Deno.env)));
}

/** The rules that object to a sample, which is only text and never runs. */
export async function objecting(sample: Sample, playground: Playground, caller: Partial<GuardCaller> = {}) {
  const { home, project, env } = playground;
  const where = { cwd: project, env, ...caller };
  const { findings, failures } = await examine(callOf(sample, { cwd: where.cwd, home }), where);
  assertEquals(failures, []);
  return findings.map(({ rule }) => rule);
}

/** Fails with every sample that the rule judges otherwise than expected. */
export async function assertJudges(
  playground: Playground,
  rule: string,
  { flagged = [], clean = [] }: { flagged?: Sample[]; clean?: Sample[] },
  caller: Partial<GuardCaller> = {},
) {
  const wrong = { missed: [] as Sample[], refused: [] as Sample[] };
  for (const sample of flagged) {
    if (!(await objecting(sample, playground, caller)).includes(rule)) wrong.missed.push(sample);
  }
  for (const sample of clean) if ((await objecting(sample, playground, caller)).length) wrong.refused.push(sample);
  assertEquals(wrong, { missed: [], refused: [] });
}

/** One entry to a line. */
export function each(text: TemplateStringsArray) {
  return text.raw.join("").split("\n").map((line) => line.trim()).filter(Boolean);
}

/** The severity and rule that a hook's answer leads with, or "allow". */
export function verdictIn({ refusal, context, notice }: ReturnType<typeof readAnswer>) {
  const stated = /\((block|halt-and-report|advisory): ([\w-]+)\)/.exec(refusal || context);
  return stated ? `${stated[1]}: ${stated[2]}` : notice || "allow";
}
