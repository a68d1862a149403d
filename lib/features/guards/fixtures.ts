import type { Env } from "../../base/env.ts";
import { removeIfPresent } from "../../base/files.ts";
import { quoted } from "../../base/text.ts";
import { actionsOf } from "./actions.ts";
import { judge } from "./judge.ts";
import { callOf, makePlayground, type Playground, stage } from "./playground.ts";
import type { Rule, Sample } from "./rule.ts";

export const FIXTURE_KINDS = ["clean", "flagged", "unknown"] as const;

export interface RuleTest {
  id: string;
  /** How many fixtures were judged. */
  fixtures: number;
  /** Each missing kind of fixture, and each fixture that was judged wrongly. */
  problems: string[];
}

/** Judges each rule's fixtures by that rule alone, in a scratch folder. */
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
      const { findings, failures } = await judge(await actionsOf(callOf(sample, context), context), [rule], context);
      const fault = failures[0] ?? faultOf(kind, sample, findings.length > 0);
      if (fault) result.problems.push(`${kind} fixture ${describe(sample)}: ${fault}`);
    }
  }
  return result;
}

function faultOf(kind: typeof FIXTURE_KINDS[number], sample: Sample, isFlagged: boolean): string | undefined {
  if (isFlagged !== (kind === "flagged")) return isFlagged ? "it was flagged" : "it was not flagged";
  if (kind === "unknown" && !(typeof sample === "string" && sample.includes("$"))) return "it holds no variable";
}

function describe(sample: Sample): string {
  return quoted(
    typeof sample === "string" ? sample : Object.values(sample).filter((v) => typeof v === "string").join(": "),
  );
}
