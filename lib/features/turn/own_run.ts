/** Watches the agent run a check by itself. The source is read before and after, and only for such a call. */
import * as z from "zod/mini";
import { LATE, within } from "../../base/deadline.ts";
import { BelayError } from "../../base/errors.ts";
import { realPath } from "../../base/folders.ts";
import { worktreeHolding } from "../../base/repository.ts";
import { quoted } from "../../base/text.ts";
import { checkKey, keepOwnRuns } from "../../evidence/turn/own_runs.ts";
import { isPlainTurn } from "../../evidence/turn/start.ts";
import type { Handler, HookContext } from "../../runtime/hook.ts";
import type { Session } from "../../session/session.ts";
import { readState, type SessionState, writeState } from "../../session/state.ts";
import { callKey } from "./call_key.ts";
import { checksRunBy, withoutCd } from "./exact_command.ts";
import { keepForReport } from "./history.ts";

const startedRunSchema = () =>
  z.object({
    call: z.string(),
    root: z.string(),
    checks: z.array(z.string()),
    source: z.string(),
    at: z.optional(z.number()),
  });

type StartedRun = z.infer<ReturnType<typeof startedRunSchema>>;

const STARTED_RUNS: SessionState<StartedRun[]> = {
  name: "turn.started-runs",
  lasts: "turn",
  schema: () => z.array(startedRunSchema()),
};

const KEPT_RUNS = 20;
/** Since the process started. */
const READING_ENDS_MS = 3000;

export const noteCheckStart: Handler<"pre-tool-use"> = {
  id: "note-check-start",
  feature: "workflow",
  actors: "all",
  async run(event, context) {
    const { call } = event;
    const { session, settings } = context;
    if (call.kind !== "shell" || call.dialect || context.isRefused()) return;
    const named = session.record.pins?.checks.filter(({ command }) => call.command.includes(command)) ?? [];
    if (!named.length || !isPlainTurn(session, settings)) return;
    const root = worktreeHolding(realPath(withoutCd(call.command, call.cwd).folder), session.root());
    if (!root) return;
    const checks = checksRunBy(call.command, call.cwd, root, named).map((check) => checkKey(root, check));
    const source = checks.length > 0 && await readSourceHash(root, context);
    if (!source) return;
    await replaceStartedRun(session, callKey(event), { root, checks, source, at: Date.now() });
  },
};

export const noteCheckEnd: Handler<"post-tool-use"> = {
  id: "note-check-end",
  feature: "workflow",
  actors: "all",
  async run(event, context) {
    const { session, harness } = context;
    const started = session.get(STARTED_RUNS)?.find(({ call }) => call === callKey(event));
    if (!started) return;
    const { root, checks, source } = started;
    await replaceStartedRun(session, started.call);

    const { exitCodeOf } = await import("../../harness/signals.ts");
    const exitCode = exitCodeOf(harness.name, event);
    // When one of several fails, the status does not say which.
    if (exitCode === undefined || (exitCode !== 0 && checks.length > 1)) return;
    if (await readSourceHash(root, context) !== source) return;
    await keepOwnRuns(session, checks.map((check) => ({ check, source, passed: exitCode === 0 })));
    await noteOwnRun(session, started, exitCode);
  },
};

function noteOwnRun(session: Session, { root, checks, at = Date.now() }: StartedRun, exitCode: number): Promise<void> {
  const run = session.record.pins?.checks.filter((check) => checks.includes(checkKey(root, check))) ?? [];
  const results = run.map(({ name }) => ({ name, exitCode, ms: Date.now() - at }));
  const outcomes = run.map(({ name }) => `${quoted(name)} ${exitCode === 0 ? "passed" : "failed"}`);
  return keepForReport(session, `The agent ran the checks itself: ${outcomes.join(", ")}.`, {
    kind: "checks",
    results,
  });
}

function replaceStartedRun(session: Session, call: string, run?: Omit<StartedRun, "call">): Promise<unknown> {
  return session.update((record) => {
    const others = readState(record, STARTED_RUNS)?.filter((known) => known.call !== call) ?? [];
    writeState(record, STARTED_RUNS, run ? [...others, { call, ...run }].slice(-KEPT_RUNS) : others);
  });
}

/** A run on a source that cannot be read does not count, and Stop then asks for `belay check`. */
async function readSourceHash(root: string, { session }: HookContext): Promise<string | undefined> {
  const { presentHash, sourceOf, treeOf } = await import("../../evidence/tree.ts");
  const tree = treeOf(session, root, "hook");
  try {
    const source = await within(READING_ENDS_MS - performance.now(), sourceOf(tree));
    return source === LATE ? undefined : await presentHash(tree, source);
  } catch (error) {
    if (error instanceof BelayError) return undefined;
    throw error;
  }
}
