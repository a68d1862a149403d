/** Learns a shell's session from its environment, and holds that against the harness's own record. */
import { isAbsolute } from "@std/path/posix";
import type { Env } from "../../../base/env.ts";
import { isInside, realPath } from "../../../base/folders.ts";
import { projectRoot } from "../../../base/repository.ts";
import { listed, quoted } from "../../../base/text.ts";
import { HISTORIES, type HistoryFacts } from "../../../harness/history.ts";
import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName } from "../../../harness/names.ts";
import { shellIdentities } from "../../../harness/shell_env.ts";
import { readRecords } from "../../../harness/transcript_file.ts";

/** A root session that its harness has on record, for this folder. */
export interface NativeSession {
  id: string;
  harness: HarnessName;
  /** The variable or flag that gave the id. */
  source: string;
  folder: string;
  transcript: string;
}

export type Validation =
  | ({ valid: true } & NativeSession)
  | { valid: false; problem: string; id?: string; harness?: HarnessName; source?: string };

export interface Shell {
  cwd: string;
  env: Env;
  /** The value of `--session`. */
  flag?: string;
}

interface ClaimedSession {
  id: string;
  source: string;
  harnesses: readonly HarnessName[];
}

export function validateSession(shell: Shell): Validation {
  const claim = claimedSession(shell);
  if ("problem" in claim) return { valid: false, ...claim };
  const { id, source, harnesses } = claim;
  const records = harnesses.flatMap((harness) => recordsOf(id, harness, shell.env));
  const record = records.find(({ facts }) => !problemWith(facts, shell.cwd, shell.env)) ?? records[0];
  if (!record) {
    const owner = harnesses.map((harness) => HARNESS_TITLES[harness]).join(" or ");
    const problem = `No ${owner} transcript has the session id ${quoted(id)}, which ${source} names.`;
    return { valid: false, id, source, harness: harnesses.length === 1 ? harnesses[0] : undefined, problem };
  }
  const { harness, transcript, facts } = record;
  const problem = problemWith(facts, shell.cwd, shell.env);
  if (problem) return { valid: false, id, source, harness, problem: `The session ${quoted(id)} ${problem}.` };
  return { valid: true, id, source, harness, transcript, folder: realPath(facts.folder ?? shell.cwd) };
}

function claimedSession({ env, flag }: Shell): ClaimedSession | { problem: string } {
  const all = shellIdentities(env);
  const stated = flag ?? (env.get("BELAY_SESSION") || undefined);
  const statedBy = flag ? "--session" : "BELAY_SESSION";
  if (stated && all.length === 0) return { id: stated, source: statedBy, harnesses: HARNESS_NAMES };
  const exact = all.filter(({ session }) => session === stated);
  const [shell, another] = !stated ? all : exact.length ? exact : all.filter(({ session }) => !session);
  if (!shell) {
    const native = listed(all.map(({ variable, session }) => `${variable} is ${quoted(session ?? "")}`));
    return stated
      ? { problem: `${statedBy} names ${quoted(stated)}, but that is not this shell's session: ${native}.` }
      : { problem: "This shell belongs to no agent session: no harness has put a session id in its environment." };
  }
  if (another) {
    const both = all.map(({ harness }) => HARNESS_TITLES[harness]).join(" and ");
    return { problem: `This shell has the variables of ${both}, and Belay does not guess. Pass --session <id>.` };
  }
  if (shell.child) {
    return { problem: `This shell belongs to the subagent ${quoted(shell.child)}, not to a root session.` };
  }
  const id = shell.session ?? stated;
  if (id) return { id, source: shell.variable ?? statedBy, harnesses: [shell.harness] };
  return {
    problem: `${HARNESS_TITLES[shell.harness]} gives its commands no session id, and no hook passed one. ` +
      "Pass --session <id>.",
  };
}

function recordsOf(id: string, harness: HarnessName, env: Env) {
  const history = HISTORIES[harness];
  return history.transcripts(env)
    .filter((transcript) => history.isNamedFor(transcript, id))
    .map((transcript) => ({ harness, transcript, facts: openingFacts(transcript, harness) }))
    .filter(({ facts }) => facts.session === id);
}

function openingFacts(transcript: string, harness: HarnessName): HistoryFacts {
  const facts = HISTORIES[harness].placeFacts(transcript);
  const read = HISTORIES[harness].reader(transcript);
  for (const record of readRecords(transcript)) {
    read(record, facts);
    if (facts.session) break;
  }
  return facts;
}

/** An agent's shell moves about, so any place in the session's folder or working tree counts as the same folder. */
function problemWith({ child, folder }: HistoryFacts, cwd: string, env: Env): string | undefined {
  if (child) return "is a subagent's, not a root session";
  if (!folder || !isAbsolute(folder)) return "has no folder on record";
  const [home, here] = [realPath(folder), realPath(cwd)];
  const isSame = isInside(home, here) || projectRoot(home, env) === projectRoot(here, env);
  return isSame ? undefined : `belongs to the folder ${quoted(folder)}, not to ${quoted(cwd)}`;
}
