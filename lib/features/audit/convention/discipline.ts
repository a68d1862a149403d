/** What the convention asks of each hook: a fallback, the shared parser and the shared emitter. */
import { quoted } from "../../../base/text.ts";
import { CONVENTION } from "../../../harness/convention.ts";
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { at, type AuditedRegistration, variableOf } from "../registrations.ts";
import { emitterCalls, isInEmitter } from "../script/findings.ts";
import { fieldOf, haltingField, outputsIn } from "../script/outputs.ts";
import { blockOf, exitsIn, readsStdin } from "../script/streams.ts";
import { type Fallback, fallbacksOf } from "../script/timers.ts";
import type { Node } from "../syntax/module.ts";
import { callsOf, dottedName, ofType, textOf } from "../syntax/nodes.ts";
import type { Layout } from "./layout.ts";

const LIMIT_MS = 5000;
const START_LIMIT_MS = 10_000;
const FALLBACK = "setTimeout(() => { console.log(JSON.stringify({ continue: true })); process.exit(1); }, 5000)";

export function* checkFallbackShape(hook: HookScript): Generator<Fault> {
  if (!hook.registrations.length && !hook.nodes.some(readsStdin)) return;
  const fallbacks = fallbacksOf(hook);
  const shared = { severity: "warning", spansFiles: true } as const;
  if (!fallbacks.length) {
    const message = "This hook has no timeout fallback, so a stall holds the agent until the harness kills it.";
    return yield {
      ...shared,
      ...inCode(hook, hook.module.program),
      rule: "no-timeout-fallback",
      message,
      fix: `Begin with ${FALLBACK}.`,
    };
  }

  const isAtStart = hook.registrations.length
    ? hook.registrations.every(({ facts }) => facts.hook === "session-start")
    : /session-?start/i.test(hook.file);
  const limit = isAtStart ? START_LIMIT_MS : LIMIT_MS;
  const exiting = fallbacks.filter(({ exits }) => exits);
  const judged = exiting.length ? exiting : fallbacks;
  const [first] = judged;
  const fault = { ...shared, ...inCode(hook, first!.timer), rule: "timeout-fallback-shape" } as const;
  if (judged.every(({ delayMs = 0 }) => delayMs > limit)) {
    const seconds = limit / 1000;
    const message = `This timeout fallback lets the agent wait longer than the ${seconds} s that this project allows.`;
    yield { ...fault, message, fix: `Lower the delay to ${limit} ms or less.` };
  }
  if (exiting.length && !exiting.some((fallback) => continuesFirst(fallback, hook))) {
    const message = "This timeout fallback exits without first printing {continue: true}, so a stall reads as a crash.";
    yield { ...fault, message, fix: `Write it as ${FALLBACK}.` };
  }
}

export function* checkPayloadParsing(hook: HookScript, layout: Layout): Generator<Fault> {
  const [call] = callsOf(hook.nodes, /(?:^|\.)parseHook$/);
  const setsRuntime = ofType(hook.nodes, "AssignmentExpression").some(({ left }) =>
    dottedName(left).endsWith(CONVENTION.variable)
  );
  if (call && !setsRuntime) yield* hook.registrations.flatMap((each) => runtimeFault(each, layout) ?? []);

  const read = hook.module.nodes.find(readsStdin) ?? (hook.nodes.some(readsStdin) ? hook.module.program : undefined);
  if (call || !read) return;
  yield {
    ...inCode(hook, read),
    rule: "raw-payload",
    severity: "warning",
    spansFiles: true,
    message: "This hook reads its payload without parseHook(), so it knows only one harness's field and event names.",
    fix:
      `Pass the input to parseHook() of ${layout.parser}, and set ${CONVENTION.variable} where the hook is registered.`,
  };
}

/** `reported` are the faults of this hook so far: a halt that is silent needs no second finding. */
export function* checkHalts(hook: HookScript, { emitter }: Layout, reported: Fault[]): Generator<Fault> {
  const emitting = new Set(emitterCalls(hook).map(blockOf));
  const exits = hook.refusals.filter(({ node, literal }) => !isInEmitter(literal) && !emitting.has(blockOf(node)))
    .map(({ node }) => node);
  const outputs = hook.outputs.flatMap((output) => isInEmitter(output.object) ? [] : haltingField(output)?.value ?? []);
  for (const node of [...exits, ...outputs]) {
    const place = inCode(hook, node);
    const isSilent = reported.some(({ rule, file, line }) =>
      rule === "silent-block" && file === place.file && line === place.line
    );
    if (isSilent) continue;
    yield {
      ...place,
      rule: "raw-halt",
      severity: "warning",
      spansFiles: true,
      message: "This halt bypasses the shared emitter, so the agent is not told what to report and what to wait for.",
      fix: `Halt through emit() or instructAndWait() of ${emitter}.`,
    };
  }
}

function runtimeFault(registration: AuditedRegistration, { wrapper }: Layout): Fault | undefined {
  const { runtimeName } = registration.config.contract;
  const isWrapped = wrapper !== undefined && registration.scripts.some(({ file }) => file === wrapper);
  const value = isWrapped ? CONVENTION.wrapped.runtimeName : variableOf(registration, CONVENTION.variable);
  if (value === runtimeName || value?.includes("$")) return undefined;
  const problem = value === undefined
    ? `, which throws because nothing sets ${CONVENTION.variable}, so the hook enforces nothing`
    : ` with ${CONVENTION.variable}=${quoted(value, 40)}, which is not this harness's name for it`;
  return {
    ...at(registration, "command"),
    rule: "runtime-unset",
    severity: "error",
    message: `The script calls parseHook()${problem}.`,
    fix: `Start the command with ${CONVENTION.variable}=${runtimeName}.`,
  };
}

function continuesFirst({ body }: Fallback, { callers }: HookScript): boolean {
  const continuing = outputsIn(body, callers).filter((output) => fieldOf(output, "continue")?.constants.includes(true));
  const asText = body.filter((node) => /"continue": ?true/.test(textOf(node) ?? ""));
  const prints: Node[] = [...continuing.map(({ print }) => print), ...asText];
  const exits = exitsIn(body).map(({ node }) => node);
  return prints.some((print) => !exits.some((exit) => blockOf(exit) === blockOf(print) && exit.end <= print.start));
}
