import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const unreadCommand = defineRule({
  ...builtIn("unread-command"),
  why: "The shell may run the part that Belay cannot read, and that part could destroy anything.",
  fixtures: {
    clean: ["rm -f *.log(N); git status"],
    flagged: ["if [[ -d build ]] { rm -r build }", `bash -c 'echo done); ls'`],
    unknown: ['eval "$SETUP"'],
  },
  judge({ syntaxErrors: [problem] }) {
    if (problem) return { evidence: { state: problem }, ...say.unreadCommand(problem) };
  },
});
