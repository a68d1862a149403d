/** What Belay loads together. `deno task bench` shows whether a change here helps. */
import { HARNESS_NAMES } from "../lib/harness/names.ts";
import type { Exports, Layout, Layouts, Tier } from "./layout.ts";

const RUNTIME = [
  "hooks/mod.ts serveHook",
  "lib/harness/event.ts HOOK_NAMES",
  "lib/harness/payload.ts readOrigin listAt",
  "lib/harness/lifecycle.ts reach",
  "lib/base/paths.ts isInside",
];

const ADAPTERS: Tier = Object.fromEntries(HARNESS_NAMES.map((name) => [name, [`lib/harness/${name}/adapter.ts`]]));
const inAdapters = (names: string) => HARNESS_NAMES.map((name) => `lib/harness/${name}/tools.ts ${names}`);

const PRE = ["hooks/pre_tool_use.ts", "lib/shell/call.ts"];
const POST = ["hooks/post_tool_use.ts"];
const PROMPT = ["hooks/user_prompt_submit.ts"];
const STOP = ["hooks/stop.ts"];
const MERGE = ["lib/runtime/merge.ts"];
const HOLD = ["lib/workflow/stop.ts", "lib/runtime/decide_hold.ts"];
const START = [
  "hooks/session_start.ts",
  "lib/checks/resolve.ts",
  "lib/continuity/announce.ts",
  "lib/recall/recent.ts",
  "lib/surroundings/worktree.ts",
];

const OCCASIONAL: Tier = {
  merge: MERGE,
  settings: ["lib/model/settings/resolve.ts"],
  guards: ["lib/guards/hook.ts"],
  shell: ["lib/shell/analyse.ts"],
  checkpoint: ["lib/continuity/take.ts"],
};

/** What a hook with nothing to say or store never runs. */
const ACTING = {
  paths: ["lib/base/paths.ts realPath"],
  digest: ["lib/base/digest.ts digest randomId"],
  write: [
    "lib/state/change.ts changeUnderLock rotate",
    "lib/state/store.ts makePrivateFolder makeProjectFolder",
    "lib/lock.ts withLock",
    "lib/base/files.ts replaceFile removeIfPresent",
  ],
  mask: ["lib/base/secrets.ts maskSecrets"],
  speak: [
    "lib/base/text.ts oneLine withoutTags quoted shellWord",
    "lib/base/executable.ts belayCommand",
    "lib/harness/lifecycle.ts encodeEnvelope encodeBlindEnvelope",
    "lib/harness/payload.ts present",
  ],
  open: [
    "lib/session/directory.ts noteRecentSession noteOpenWork",
    "lib/runtime/new_session.ts recordSession unrecordedSession",
    "lib/harness/lifecycle.ts readLifecycleEvent",
    "lib/harness/payload.ts readSessionStart",
  ],
};

/** What only some sessions and prompts need. */
const PARTICULAR = {
  chat: [
    "lib/runtime/held_calls.ts isAllowed",
    "lib/runtime/prompts.ts expectMachinePrompt",
    "lib/model/chat.ts matchGrammar",
  ],
  failures: ["lib/runtime/failures.ts unknownHarness blindAnswer tallyFailure", "lib/state/store.ts storeFailure"],
  folders: ["lib/harness/names.ts configFolder"],
  rewrite: inAdapters("rewriteInput"),
  special: inAdapters("readSpecialAction"),
  notices: ["lib/lifecycle/notices.ts unreadableWork unusedSettings"],
  edited: ["lib/lifecycle/edits.ts recordEdits"],
  search: ["lib/harness/gemini/inference.ts claimSearch"],
  work: ["lib/model/work.ts workSchema"],
  jobs: ["lib/session/jobs.ts jobSchema"],
  closed: ["lib/model/cycle.ts closedCycleSchema"],
  aim: [
    "lib/model/goal.ts goalSchema",
    "lib/model/interview.ts ledgerEntrySchema",
    "lib/goals/unheard.ts unheardState",
  ],
};

/** What pinning the checks and hashing the source need only for some projects and changes. */
const PROJECTS = {
  manifests: ["lib/checks/manifests.ts packageJson denoTasks makeTargets"],
  detect: ["lib/checks/detect.ts detectChecks"],
  scan: [
    "lib/base/tree/scan.ts scanTree",
    "lib/source/last_reading.ts keepReading",
    "lib/base/tree/listing.ts trackedFiles",
  ],
  nested: ["lib/base/tree/listing.ts listNested"],
};

/** What shares a module with the handlers of session start, and serves other hooks. */
const BESIDE_START = [
  "lib/checks/resolve.ts resolveChecks changesSince keepAddedChecks",
  "lib/harness/places.ts foldersFor hookConfigFiles",
];

const READING_CALLS = ["lib/harness/payload.ts readTool splitMcpName"];
const READING_PROMPTS = [
  "lib/harness/payload.ts readPromptEvent",
  "lib/runtime/prompts.ts withTrueAuthor",
  "lib/model/chat.ts parseChatCommand",
];

/** A call is a command or an edit, never both. */
const CALLS = {
  links: ["lib/shell/links.ts destinationOf"],
  edit: ["lib/shell/added_lines.ts addedLines addedToFile", "lib/guards/triage.ts mayNeedLint"],
  reading: ["lib/shell/programs/options.ts Options", "lib/shell/links.ts isStream"],
  trigger: ["lib/continuity/triggers.ts triggerOf", "lib/shell/belay_calls.ts belayCalls"],
  places: ["lib/guards/protected.ts isAnyProtected"],
  command: ["lib/shell/everyday.ts everydayEffects"],
  uncommon: ["lib/shell/everyday.ts otherRuns"],
  sketch: ["lib/shell/sketch.ts sketchEffects"],
};

interface Needs {
  /** One chunk, for the hook's commonest event. */
  usual: Exports[];
  /** A chunk each, which is loaded when it is first used. */
  rare: Tier;
  /** What often follows the usual, and what is rare even then. */
  next?: Tier;
  rareNext?: Tier;
}

function hookLayout({ usual, rare, next = {}, rareNext = {} }: Needs): Layout {
  const inTurn = (tier: Tier) => Object.entries(tier).map(([name, all]) => ({ [name]: all }));
  return {
    eager: [{ hook: [...RUNTIME, ...usual] }, ADAPTERS, ...inTurn(rare), next, ...inTurn(rareNext)],
    lazy: [OCCASIONAL],
    rare: Object.values({ ...rare, ...rareNext }).flat(),
  };
}

const AROUND_TOOLS = { ...ACTING, ...PARTICULAR, prompts: READING_PROMPTS };
const NO_TOOLS = { ...PARTICULAR, tools: inAdapters("readCall readResult") };

export const LAYOUTS: Layouts = {
  general: {
    eager: [],
    lazy: [
      { runtime: RUNTIME },
      ADAPTERS,
      { pre: PRE, post: POST, prompt: PROMPT, stop: STOP },
      { ...OCCASIONAL, start: START, hold: HOLD },
      { cli: ["install/cli.ts"] },
    ],
    rare: [],
  },
  hooks: {
    "pre-tool-use": hookLayout({
      usual: [...PRE, ...READING_CALLS],
      rare: { ...AROUND_TOOLS, ...CALLS, results: inAdapters("readResult") },
      next: { patch: ["lib/shell/patch.ts"] },
    }),
    "post-tool-use": hookLayout({
      usual: [...POST, ...READING_CALLS],
      rare: { ...AROUND_TOOLS, rough: ["lib/runtime/rough_effects.ts roughEffects"] },
      next: { call: ["lib/shell/call.ts"] },
    }),
    "user-prompt-submit": hookLayout({ usual: [...PROMPT, ...READING_PROMPTS], rare: { ...ACTING, ...NO_TOOLS } }),
    "stop": hookLayout({
      usual: STOP,
      rare: { ...ACTING, ...NO_TOOLS, prompts: READING_PROMPTS },
      next: { hold: [...HOLD, ...MERGE] },
      rareNext: { ...PROJECTS, goal: ["lib/session/native_goal.ts isUnderGoal"] },
    }),
    "session-start": hookLayout({
      usual: [...START, ...MERGE, ...Object.values(ACTING).flat()],
      rare: { ...NO_TOOLS, ...PROJECTS, beside: BESIDE_START },
    }),
  },
};
