import { defineHook, defineRule, enforce, runHook } from "../../lib/mod.ts";

export const lockfileEdit = defineRule({
  id: "lockfile-edit",
  severity: "block",
  why: "A lockfile that is edited by hand no longer says what is installed.",
  fixtures: {
    clean: ["npm install left-pad"],
    flagged: ["sed -i s/1.0/2.0/ package-lock.json", { path: "package-lock.json", text: "{}" }],
    unknown: ['echo {} > "$FILE"'],
  },
  judge({ writes }) {
    const path = writes.find(({ path }) => path.endsWith("/package-lock.json"))?.path;
    if (!path) return;
    return {
      evidence: { path },
      happened: "It edits package-lock.json by hand.",
      report: ["Which dependency you meant to change."],
      next: "Change package.json, then run `npm install`.",
      summary: "Refused an edit to package-lock.json.",
    };
  },
});

if (import.meta.main) await runHook(defineHook("pre-tool-use", [enforce(lockfileEdit)]));
