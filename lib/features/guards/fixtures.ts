import type { Env } from "../../base/env.ts";
import { removeIfPresent } from "../../base/files.ts";
import { quoted } from "../../base/text.ts";
import type { Verdict } from "../../runtime/verdict.ts";
import { effectsOf } from "../../shell/call.ts";
import { enforce } from "./hook.ts";
import { callOf, makePlayground, type Playground, stage, type StagedContext } from "./playground.ts";
import type { Rule, Sample } from "./rule.ts";

export const FIXTURE_KINDS = ["clean", "flagged", "unknown"] as const;

export interface RuleTest {
  id: string;
  /** How many fixtures were judged. */
  fixtures: number;
  /** Each missing kind of fixture, and each fixture that was judged wrongly. */
  problems: string[];
}

/** Judges each rule's fixtures in a scratch folder, through the hook's own handler with that rule alone. */
export async function testRules(rules: Rule[], env: Env = Deno.env): Promise<RuleTest[]> {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "belay-rules-" }));
  try {
    const playground = await makePlayground(folder, env);
    const results: RuleTest[] = [];
    for (const rule of rules) results.push(await testRule(rule, playground));
    return results;
  } finally {
    removeIfPresent(folder);
  }
}

async function testRule(rule: Rule, playground: Playground): Promise<RuleTest> {
  const result: RuleTest = { id: rule.id, fixtures: 0, problems: [] };
  const context = await stage(playground, rule.fixtures);
  const judgesShell = rule.fixtures.flagged?.some((sample) => typeof sample === "string");
  for (const kind of FIXTURE_KINDS) {
    const samples = rule.fixtures[kind] ?? [];
    if (!samples.length && (kind !== "unknown" || judgesShell)) result.problems.push(`it has no ${kind} fixture`);
    for (const sample of samples) {
      result.fixtures++;
      const fault = faultOf(kind, sample, await verdictsOn(sample, rule, context));
      if (fault) result.problems.push(`${kind} fixture ${describe(sample)}: ${fault}`);
    }
  }
  return result;
}

function verdictsOn(sample: Sample, rule: Rule, context: StagedContext): Promise<Verdict[]> {
  const { cwd, actor, env, settings, session } = context;
  const call = callOf(sample, context);
  const harness = { name: session.record.harness, canAsk: false };
  const effects = () => effectsOf(call, env);
  return enforce(rule).run({ call, cwd, actor }, { env, settings, session, harness, belay: context.belay(), effects });
}

function faultOf(kind: typeof FIXTURE_KINDS[number], sample: Sample, verdicts: Verdict[]): string | undefined {
  // The handler has a message for the user only when the rule failed.
  const failure = verdicts.find((verdict) => verdict.kind === "message");
  if (failure) return failure.text;
  const isFlagged = verdicts.length > 0;
  if (isFlagged && kind !== "flagged") return "it was flagged";
  if (!isFlagged && kind === "flagged") return "it was not flagged";
  const hasVariable = typeof sample === "string" && sample.includes("$");
  if (kind === "unknown" && !hasVariable) return "it holds no variable";
}

function describe(sample: Sample): string {
  if (typeof sample === "string") return quoted(sample);
  const texts = Object.values(sample).filter((value) => typeof value === "string");
  return quoted(texts.join(": "));
}
