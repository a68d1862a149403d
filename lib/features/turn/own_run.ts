/** Watches the agent run a check by itself. The source is read before and after, and only for such a call. */
import * as z from "zod/mini";
import { LATE, within } from "../../base/deadline.ts";
import { BelayError } from "../../base/errors.ts";
import { realPath } from "../../base/folders.ts";
import { worktreeHolding } from "../../base/repository.ts";
import { quoted } from "../../base/text.ts";
import { checkKey, keepOwnRuns, ownRunSchema } from "../../evidence/turn/own_runs.ts";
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
    checks: z.array(z.omit(ownRunSchema(), { passed: true })),
    at: z.number(),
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
    const keys = checksRunBy(call.command, call.cwd, root, named).map((check) => checkKey(root, check));
    const checks = keys.length ? await readSources(root, keys, context) : [];
    if (checks.length) await replaceStartedRun(session, callKey(event), { root, checks, at: Date.now() });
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
    const { root, checks } = started;
    await replaceStartedRun(session, started.call);

    const { exitCodeOf } = await import("../../harness/signals.ts");
    const exitCode = exitCodeOf(harness.name, event);
    // When one of several fails, the status does not say which.
    if (exitCode === undefined || (exitCode !== 0 && checks.length > 1)) return;
    const after = await readSources(root, checks.map(({ check }) => check), context);
    const steady = checks.filter(({ check, source }) =>
      after.some((now) => now.check === check && now.source === source)
    );
    if (!steady.length) return;
    await keepOwnRuns(session, steady.map((run) => ({ ...run, passed: exitCode === 0 })));
    await noteOwnRun(session, { ...started, checks: steady }, exitCode);
  },
};

function noteOwnRun(session: Session, { root, checks, at }: StartedRun, exitCode: number): Promise<void> {
  const keys = checks.map(({ check }) => check);
  const run = session.record.pins?.checks.filter((check) => keys.includes(checkKey(root, check))) ?? [];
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
async function readSources(
  root: string,
  keys: string[],
  { session, settings }: HookContext,
): Promise<StartedRun["checks"]> {
  const { evidenceFor } = await import("../../evidence/evidence.ts");
  const evidence = evidenceFor({ session, caller: "hook", settings }, root);
  const read = async () => {
    const checks = (await evidence.checks()).checks.filter((check) => keys.includes(checkKey(root, check)));
    return await Promise.all(checks.map(async (check) => {
      return { check: checkKey(root, check), source: await evidence.sourceFor(check) };
    }));
  };
  try {
    const sources = await within(READING_ENDS_MS - performance.now(), read());
    return sources === LATE ? [] : sources;
  } catch (error) {
    if (error instanceof BelayError) return [];
    throw error;
  }
}
