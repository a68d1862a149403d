import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

export const unreadCommand = defineRule({
  id: "unread-command",
  severity: "block",
  why: "The shell may run the part that Belay cannot read, and that part could destroy anything.",
  fixtures: {
    clean: ["rm -f *.log(N); git status"],
    flagged: ["if [[ -d build ]] { rm -r build }", `bash -c 'echo done); ls'`],
    unknown: ['eval "$SETUP"'],
  },
  judge({ syntaxErrors: [problem] }) {
    if (!problem) return;
    return {
      evidence: { state: problem },
      happened: `Belay cannot read all of this command: ${shown(problem)}.`,
      report: ["Nothing, unless the command cannot be written in another way."],
      next: "Correct the syntax, or write the same command in plain Bash syntax, and run it again.",
      summary: "Belay refused a command that it could not read to its end.",
    };
  },
});
