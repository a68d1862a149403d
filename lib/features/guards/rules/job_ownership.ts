import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const jobOwnership = defineRule({
  ...builtIn("job-ownership"),
  why: "A scheduled job belongs to the root session that created it, and no other may change, delete or take it.",
  failsClosed: true,
  fixtures: {
    clean: [{ kind: "schedule", verb: "view", id: "nightly" }, { kind: "schedule", verb: "create" }],
    flagged: [
      { kind: "schedule", verb: "delete", id: "nightly" },
      { kind: "schedule", verb: "create", owner: "another-session" },
    ],
  },
  async judge({ call }, context) {
    if (call.kind !== "schedule" || call.verb === "view") return;
    const breach = (await import("../ownership.ts")).findBreach(call, context);
    if (breach) {
      return { evidence: { state: breach.kind }, leaveToUser: breach.leaveToUser, ...say.jobOwnership(breach) };
    }
  },
});
