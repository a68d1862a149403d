import type { ToolAction, ToolCall } from "../../harness/event.ts";
import type { HarnessName } from "../../harness/names.ts";
import type { SampleCall } from "../../settings/rule.ts";
import type { FindingText, Severity, StructuralEvidence, TextEvidence } from "../../runtime/finding.ts";
import type { Effects } from "../../shell/effects.ts";
import type { GuardContext } from "./context.ts";

/** A tool call together with what it would do. */
export type Action = Effects & {
  call: ToolCall;
  /** The call is a command that was read out of an inline script, so nothing in it is more than this text match. */
  quotation?: TextEvidence;
};

/** What a rule has against an action. The rule's id, reason and severity make a finding of it. */
export interface Objection extends Omit<FindingText, "rule" | "why"> {
  /** Evidence that is a text match never blocks, whatever the rule's severity. */
  evidence: StructuralEvidence | TextEvidence;
  /** Leaves this case to the user, although the rule blocks others. */
  leaveToUser?: boolean;
}

export type ObjectionWords = Omit<Objection, "evidence" | "leaveToUser">;

export type Sample = SampleCall | Extract<ToolAction, { kind: "schedule" }>;

/** Samples are judged in a scratch repository at `~/project`, on `main`, with a modified and an untracked file. */
export interface Fixtures {
  clean?: Sample[];
  flagged?: Sample[];
  /** Shell commands whose target hangs on an unknown variable, which must stay quiet. */
  unknown?: Sample[];
  /**
   * The session lives in a managed worktree of that repository, or has a cycle that is being planned.
   * With `history` it is in another repository, which has a stash, an unpushed branch `spike` and a colleague's commit
   * on `origin/shared`, and the home folder has a `diary.md`.
   */
  given?: "worktree" | "planning" | "history";
  harness?: HarnessName;
}

/** A rule sees an action that has any of these. */
export interface Concerns {
  /** Programs that are run, here or elsewhere, also behind a wrapper. */
  programs?: ReadonlySet<string>;
  /**
   * Everyday programs among those. A run of one counts only if its folder and arguments, in lower case and parted by
   * spaces, match the pattern, or if an argument is unknown.
   */
  everyday?: { programs: string; pattern: RegExp }[];
  /** It also sees what a script of `package.json` would do, where the action runs one. */
  packageScripts?: boolean;
  effects?: ("writes" | "deletes" | "reads" | "scripts")[];
}

export interface Rule {
  id: string;
  /** The severity that it has unless a setting changes it. */
  severity: Severity;
  /** Its evidence is a text match, so no setting can make it block. */
  matchesText?: boolean;
  why: string;
  /** A call that this rule fails to judge is refused. */
  failsClosed?: boolean;
  /** Without this, it sees every action. With it, `judge` can import its tables and cost other calls nothing. */
  concerns?: Concerns;
  fixtures: Fixtures;
  judge(action: Action, context: GuardContext): Objection | undefined | Promise<Objection | undefined>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}
