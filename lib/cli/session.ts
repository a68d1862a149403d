import { lines, oneLine } from "../base/text.ts";
import { bindSession, hooksVerified, type StoredState, storedStateOf } from "../features/sessions/binding/state.ts";
import { type NativeSession, validateSession, type Validation } from "../features/sessions/binding/validate.ts";
import { HARNESS_TITLES } from "../harness/names.ts";
import type { Command, CommandContext, Result } from "./command.ts";

const current: Command = {
  summary: "Show this shell's agent session, checked against the harness's own record",
  access: "reads",
  run(context) {
    const validation = validate(context);
    if (!validation.valid) return refusal(validation, validation.problem);
    const stored = storedStateOf(validation, context.env);
    const json = sessionJson(validation, stored, context);
    const text = lines(
      `Session  ${oneLine(validation.id)} (${HARNESS_TITLES[validation.harness]}, from ${validation.source})`,
      `Folder   ${oneLine(validation.folder, 1000)}`,
      `Record   ${oneLine(validation.transcript, 1000)}`,
      `State    ${stored.state === "damaged" ? stored.problem : stored.state}`,
      `Hooks    ${json.hooksVerified ? "seen running" : `unverified: \`${context.belay} doctor\` says why`}`,
      stored.state === "absent" && `To give this session idle state, run: ${context.hint("session bind")}`,
    );
    return { ok: json.ok, text, json };
  },
};

const bind: Command = {
  summary: "Set up Belay's state for a session whose start hook never ran",
  access: "records",
  details: "It writes only if `session current` validates and the session has no state. It does not make hooks run.",
  async run(context) {
    const validation = validate(context);
    if (!validation.valid) return refusal(validation, `Not bound. ${validation.problem}`, { created: false });
    const stored = storedStateOf(validation, context.env);
    const id = oneLine(validation.id);
    if (stored.state !== "absent") {
      const json = { ...sessionJson(validation, stored, context), created: false };
      const text = stored.state === "damaged"
        ? `Not bound. ${stored.problem}`
        : `Nothing was written: the session ${id} already has state.`;
      return { ok: json.ok, text, json };
    }
    const { path } = await bindSession(validation, context.env);
    return {
      text: lines(
        `Bound the session ${id}: it now has idle state in ${oneLine(path, 1000)}.`,
        `This does not show that hooks run. To check that, run: ${context.belay} doctor`,
      ),
      json: { ...sessionJson(validation, { state: "present" }, context), created: true },
    };
  },
};

export const command: Command = {
  summary: "Identify this shell's agent session, or repair its missing state",
  subcommands: { current, bind },
};

function validate({ cwd, env, option }: CommandContext): Validation {
  return validateSession({ cwd, env, flag: option("session") });
}

function sessionJson(
  { id, harness, source, folder, transcript }: NativeSession,
  stored: StoredState,
  { env }: CommandContext,
) {
  return {
    ok: stored.state !== "damaged",
    valid: true,
    session: id,
    harness,
    source,
    folder,
    transcript,
    state: stored.state,
    hooksVerified: hooksVerified(id, env),
    ...(stored.state === "damaged" && { error: stored.problem }),
  };
}

function refusal({ id, harness, problem }: Validation & { valid: false }, text: string, more = {}): Result {
  const json = { session: id ?? null, harness: harness ?? null, hooksVerified: false, error: problem, ...more };
  return { ok: false, text, json: { ok: false, valid: false, ...json } };
}
