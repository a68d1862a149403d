import { quoted } from "../../../../base/text.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";
import { type Breach, findBreach } from "./ownership.ts";

const BREACHES: Record<Breach["kind"], string> = {
  "unclear-call": "The call does not say clearly what it does to which scheduled job.",
  "not-root": "A subagent or background agent may only look at scheduled jobs.",
  "reassigned": "It would give a scheduled job to another session than this one.",
  "ownerless": "The new scheduled job would have no known owner, so no session could change it later.",
  "foreign": "The scheduled job belongs to another session.",
  "unknown-owner": "The scheduled job has no known owner.",
};

export const jobOwnership = defineRule({
  id: "job-ownership",
  severity: "block",
  why: "A scheduled job belongs to the root session that created it, and no other may change, delete or take it.",
  failsClosed: true,
  fixtures: {
    clean: [{ kind: "schedule", verb: "view", id: "nightly" }, { kind: "schedule", verb: "create" }],
    flagged: [
      { kind: "schedule", verb: "delete", id: "nightly" },
      { kind: "schedule", verb: "create", owner: "another-session" },
    ],
  },
  judge({ call }, context) {
    if (call.kind !== "schedule" || call.verb === "view") return;
    const breach = findBreach(call, context);
    if (!breach) return;
    const { kind, id, path, leaveToUser } = breach;
    const record = path ? shown(path) : "the job's record";
    return {
      evidence: { state: kind },
      leaveToUser,
      happened: id ? `${BREACHES[kind]} Its id is ${quoted(id, 80)}.` : BREACHES[kind],
      report: ["Which job you wanted to change or create, and why."],
      next: `A similar name proves no duplicate. Read ${record} to see whose it is, and ` +
        "edit your own job in place rather than delete or recreate one.",
      summary: `Belay ${leaveToUser ? "held" : "refused"} a change to a scheduled job. ${BREACHES[kind]}`,
    };
  },
});
