import { assertEquals, assertNotEquals } from "@std/assert";
import { parsePlan } from "../../lib/model/plan.ts";
import { verdictIn } from "../../lib/model/review.ts";
import { scaffoldPlan } from "../../lib/features/cycle/scaffold.ts";

const CLEAN = "## Steps\n- Add a parser\n\n## Acceptance\n- Tests pass\n";

Deno.test("a plan reads the same however it was typed", () => {
  const spellings = [
    CLEAN.replaceAll("\n", "\r\n"),
    CLEAN.replace("Steps", "STEPS:").replace("Acceptance", "acceptance criteria"),
    CLEAN.replaceAll("- ", "1. "),
    CLEAN.replaceAll("- ", "\t2)\t"),
    CLEAN.replaceAll("- ", "* [X] "),
    CLEAN.replaceAll("## ", "##\u00a0"),
    CLEAN.replace(/^/gm, "    "),
    CLEAN.replace(/## (\w+)/g, "**$1:**"),
    CLEAN.replace(/## (\w+)/g, "$1:"),
    CLEAN.replace(/## (\w+)/g, "$1\n-----"),
    CLEAN.replace("parser", "parser <!-- a <short> one -->").replace("\n\n", "\n<!--\n- Hidden\n-->\n"),
    `Strip \`<!--\` and <!-- markers.\n${CLEAN}`,
    CLEAN.replace("## Steps", "# 1. **Steps**\n### Part one"),
    `# Title\n\`\`\`\n## Steps\n- In a fence\n\`\`\`\n${CLEAN}## Notes\n- Elsewhere\n`,
  ];
  for (const text of spellings) {
    const { steps, acceptance } = parsePlan(text);
    assertEquals({ steps, acceptance }, { steps: ["Add a parser"], acceptance: ["Tests pass"] }, text);
  }
});

Deno.test("the template and filler are no plan", () => {
  const filler = [
    "TODO",
    "tbd",
    "...",
    "Step 1",
    "do it",
    "It works",
    "x",
    "Step(s)",
    "N/A",
    "<step>",
    "Lorem ipsum dolor",
    "aaa bbb",
  ];
  const texts = filler.map((item) => `## Steps\n- ${item}\n## Acceptance\n- [ ] ${item}\n`);
  for (const text of [...texts, scaffoldPlan("Fix it\n## Steps\n- Sneak a step in", [])]) {
    const { steps, acceptance } = parsePlan(text);
    assertEquals([...steps, ...acceptance], [], text);
  }
  const plain = ["修复加法函数", "Fix add()", "add(2, 3) is 5"];
  assertEquals(parsePlan(`## Steps\n- ${plain.join("\n- ")}\n`).steps, plain);
});

Deno.test("Acceptance has a digest of its own", () => {
  const [clean, stepped, weakened] = [CLEAN, CLEAN.replace("parser", "lexer"), CLEAN.replace("pass", "run")].map(
    parsePlan,
  );
  assertNotEquals(stepped!.digest, clean!.digest);
  assertEquals(stepped!.acceptanceDigest, clean!.acceptanceDigest);
  assertNotEquals(weakened!.acceptanceDigest, clean!.acceptanceDigest);
});

Deno.test("the last verdict in a report counts, and a mention of one does not", () => {
  const reports = {
    "VERDICT: PASS": "PASS",
    "Fine.\n\n**VERDICT: PASS**\n": "PASS",
    "**Verdict:** _pass_ - good plan\nOne nit remains.": "PASS",
    "## VERDICT: `FAIL`.": "FAIL",
    "✅ **VERDICT: PASS**": "PASS",
    "VERDICT: ❌ FAIL": "FAIL",
    "Looks good. VERDICT: PASS": "PASS",
    "VERDICT: PASS\r\nOn second thought:\r\nVERDICT: FAIL": "FAIL",
    "VERDICT: FAIL\nFix it and I will say VERDICT: PASS": "FAIL",
    "I cannot give VERDICT: PASS": undefined,
    "`VERDICT: PASS` or `VERDICT: FAIL`": undefined,
    "VERDICT: PASS/FAIL": undefined,
    "> VERDICT: PASS": undefined,
    "VERDICT: PASSABLE": undefined,
  };
  for (const [report, verdict] of Object.entries(reports)) assertEquals(verdictIn(report), verdict, report);
});

Deno.test("the headings that honest plans use are accepted", () => {
  const [step, item] = ["Trim the input in slug.js", "Spaces at the ends are dropped"];
  const plans = [
    `## Implementation Steps\n1. ${step}\n## Acceptance Criteria\n- ${item}`,
    `# Implementation plan\n## Context\n- Slugs keep spaces\n## Implementation\n- ${step}\n## Verification\n- ${item}`,
    `## Steps\n### ${step}\nSome prose.\n## Acceptance\n- [ ]\n## Test plan\n- ${item}`,
    `## Plan\n- ${step}\n### Testing\n- ${item}`,
    `## Proposed changes\n- ${step}\n## Risks\n- Old links break\n## Definition of done\n- ${item}`,
  ];
  for (const text of plans) {
    const { steps, acceptance } = parsePlan(text);
    assertEquals([steps, acceptance], [[step], [item]], text);
  }
  const numbered = parsePlan(
    `# Slugs\n## Step 1: ${step}\nProse.\n## Step 2: Export it from index.js\n## Tests\n- ${item}`,
  );
  assertEquals(numbered.steps, [`Step 1: ${step}`, "Step 2: Export it from index.js"]);
});

Deno.test("an Acceptance item carries a command only after `Run:`", () => {
  const { commands, unchecked } = parsePlan(
    "## Steps\n- Trim the input. Run: `rm notes`\n## Acceptance\n- Spaces go. Run: `node repro.js`\n" +
      "- Tabs go too\n  - **run:** ``test `./slug` = a``\n- `npm run build` stays quick\n",
  );
  assertEquals([commands, unchecked], [["node repro.js", "test `./slug` = a"], ["`npm run build` stays quick"]]);
});
