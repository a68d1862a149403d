import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { resolveSettings } from "../../lib/settings/resolve.ts";
import { must, refused, UNAUDITED, verifiedCycle } from "../support/cycle.ts";
import { inWorld } from "../support/world.ts";

const RULE = '[[rules]]\nid = "no-publish"\nseverity = "block"\nprogram = "npm"\nargs = ["publish"]\n';
const NO_PUBLISH = { id: "no-publish", severity: "block", program: ["npm"], args: ["publish"], source: "project" };

const read = (text: string, layer = "project") => resolveSettings({ [layer]: { path: "belay.toml", text } });

Deno.test("a mistake at any depth, in either file, is named and costs nothing else", () => {
  const mistakes = {
    "future = 1": "future: no such setting",
    "constructor = 1": "constructor: no such setting",
    "[future]\nkey = 1": "future: no such setting",
    "[workflow]\nfuture = 1": "workflow.future: no such setting",
    "[features]\nfuture = false": "features.future: no such setting",
    "[features]\nmap = 'no'": "features.map: expected true or false",
    "[guards.severity]\nedit-lint = 'deny'": "guards.severity.edit-lint: expected one of",
    "[roles.worker]\nfuture = 1": "roles.worker.future: no such setting",
    "[goals]\ntoken_budget = 1.5": "goals.token_budget: expected a whole number",
    "guards = 3": "guards: expected a table",
  };
  for (const layer of ["user", "project"]) {
    for (const [text, named] of Object.entries(mistakes)) {
      const { problems, ...settings } = read(`${text}\n${RULE}`, layer);
      const { problems: none, ...expected } = read(RULE, layer);
      assertEquals([problems.length, none, settings], [1, [], expected], text);
      assertStringIncludes(problems[0], `belay.toml: ${named}`);
    }
  }
});

Deno.test("the keys and list entries beside a mistake apply", () => {
  const settings = read(`
    workflow = { future = 1, max_holds = 7 }
    guards.severity = { edit-lint = "deny", git-discard = "block" }
    subagents.workers = [1, "coder"]
    roles.worker.model = { claude = "haiku", future = "next" }`);
  assertEquals(settings.problems.length, 4);
  assertEquals([settings.workflow.max_holds, settings.guards.severity.project["git-discard"]], [7, "block"]);
  assertEquals([settings.subagents.workers, settings.roles.worker?.model], [["coder"], { claude: "haiku" }]);
});

Deno.test("a rule with a mistake stays in force without that part", () => {
  const cases = [
    [`${RULE}owner = "ops"`, "rules.no-publish.owner", {}],
    [`${RULE}why = 3`, "rules.no-publish.why", {}],
    [`${RULE}fixtures = { future = "a" }`, "rules.no-publish.fixtures.future", { fixtures: {} }],
    [`${RULE}harness = ["claude", "future"]`, "rules.no-publish.harness.1", { harness: ["claude"] }],
    [RULE.replace('"block"', '"deny"'), "rules.no-publish.severity", { severity: "halt-and-report" }],
    [RULE.replace("no-publish", "no publish"), "rules.no publish.id", { id: "rule-1" }],
    [RULE.replace(/id = .*/, ""), "needs an id", { id: "rule-1" }],
    [`[[rules]]\nid = "other"\nprogramme = "x"\n${RULE}`, "rules.other: a rule needs program", {}],
  ];
  for (const [text, named, changes] of cases) {
    const { rules, problems } = read(text);
    assertEquals(rules, [{ ...NO_PUBLISH, ...changes }]);
    assertStringIncludes(problems.join("\n"), named);
  }
  assertEquals(read(RULE + RULE).rules.map(({ id }) => id), ["no-publish", "rule-2"]);
  assertEquals(read(RULE.replace("[[rules]]", "[rules]")).rules, [NO_PUBLISH]);
});

Deno.test("the rules of a file that is not TOML stay in force, and its checks count for nothing", () => {
  const checks = '[checks]\ntest = "true"\n';
  const texts = [
    `${checks}lint = npm run lint\n${RULE}`,
    `${checks}lint = "open\n${RULE}`,
    `${checks}[subagents]\nworkers = ["a",\n${RULE}`,
    `${checks}${checks}${RULE}`,
    `${checks}${RULE}[workflow\nseverity = "off"\nwhy = "Not the rule's"`,
    `${checks}${RULE.replace("]]", "]")}`,
    `${checks}${RULE.replace('["publish"]', '[\n  "publish",\n]')}oops`,
    `${checks}${RULE}why = “curly”`.replaceAll("\n", "\r\n"),
    `[__proto__]\nleaked = 1\n[a]\nb = {}\n[a.b.__proto__]\nleaked = 1\noops\n${RULE}`,
  ];
  for (const text of texts) {
    const { rules, checks, problems, checkProblems, recallProblems } = read(text);
    assertEquals([rules, checks, checkProblems, recallProblems], [[NO_PUBLISH], {}, problems, problems], text);
    assertMatch(problems.join("\n"), /^belay.toml, line \d+: .*$/);
  }
  assert(!("leaked" in {}));
});

Deno.test("in a merge conflict the rules of both sides are in force", () => {
  const side = (id: string) => `id = "${id}"\nprogram = "${id}"\n`;
  const conflict = `<<<<<<< HEAD\n${side("ours")}||||||| base\n${side("old")}=======\n${side("theirs")}>>>>>>> main\n`;
  const { rules, problems } = read(`${RULE}[[rules]]\n${conflict}`);
  assertEquals(rules.map(({ id }) => id), ["no-publish", "ours", "theirs"]);
  assertMatch(problems.join(), /line 7.*merge conflict/);
});

Deno.test("only a mistake that may hide a check or an exclusion stops the gates or recall", () => {
  const stops = {
    "checks.test = 1": [1, 0],
    "checks = 'npm test'": [1, 0],
    "workflow.visual_gate = 'yes'": [1, 0],
    "Checks.test = 'npm test'": [1, 0],
    "Workflow.visual_gate = true": [1, 0],
    "Recall.exclude = ['a']": [0, 1],
    "recall.excludes = ['a']": [0, 1],
    "features.recall = 'no'": [0, 1],
    "workflow.future = 1\nfeatures.future = true": [0, 0],
  };
  for (const [text, expected] of Object.entries(stops)) {
    const { checkProblems, recallProblems } = read(text);
    assertEquals([checkProblems.length, recallProblems.length], expected, text);
  }
});

Deno.test("a mistake that may hide a limit on checkpoints stops pruning, in the user's file alone", () => {
  const mistakes = [
    '[checkpoints]\nmax_age_days = "365"',
    "[checkpoints]\nmax_age_days = 0",
    "[checkpoints]\nmax_age = 365",
    "[checkpoints]\nmax_store_mb = 10 GB",
    "[checkpoint]\nmax_age_days = 365",
    "[features]\nmax_age_days = 365",
    "max_age_days = 365",
  ];
  for (const text of mistakes) {
    assertEquals([read(text, "user").pruneProblems.length, read(text).pruneProblems.length], [1, 0], text);
  }
  assertEquals(read("future = 1\n[checkpoints]\nmax_age_days = 365", "user").pruneProblems, []);
});

Deno.test("a value that is typed in another case is read as meant", () => {
  const typed = `guards.severity.git-discard = "Block"\n${RULE.replace("block", "BLOCK")}harness = "Claude"`;
  const { problems, guards, rules } = read(typed);
  assertEquals([problems, guards.severity.project["git-discard"]], [[], "block"]);
  assertEquals(rules, [{ ...NO_PUBLISH, harness: ["claude"] }]);
});

Deno.test("beside an unknown key the hook enforces the rules, the key is named, and a cycle is verified", () =>
  inWorld({ ...UNAUDITED, "belay.toml": `${UNAUDITED["belay.toml"]}future = 1\n${RULE}` }, async (world) => {
    const named = "workflow.future: no such setting";
    const agent = world.agent();
    const notices = [(await agent.hook("session-start")).notice, (await agent.prompt("Hello.")).notice];
    assertStringIncludes(notices.join(), named);
    assertStringIncludes((await agent.beforeShell("npm publish")).refusal, "block: no-publish");
    for (const command of ["status", "rules", "doctor"]) {
      assertStringIncludes((await agent.belay([command])).text, named);
    }
    await verifiedCycle(agent);
    assertEquals((await must(agent, ["status", "--json"])).json.outcome, "verified");
  }));

Deno.test("a check that cannot be read is never left out of a pass", () =>
  inWorld({ "belay.toml": '[checks]\nlint = "true"\ntest = ["false"]\n' }, async (world) => {
    assertStringIncludes(await refused(await world.started(), ["check"]), "checks.test: expected a command");
  }));
