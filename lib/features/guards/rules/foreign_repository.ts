import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const foreignRepository = defineRule({
  ...builtIn("foreign-repository"),
  why: "The user put you to work on this repository, and a change to another is made in their name.",
  fixtures: {
    clean: ["gh issue list --repo other/library", "gh issue create --repo example/project --title Bug"],
    flagged: ["gh issue create --repo other/library --title Bug", "gh api -X DELETE repos/other/library/labels/bug"],
    unknown: ['gh issue close 7 --repo "$REPO"'],
  },
  async judge({ runs }, { root, env }) {
    const own = runs.filter(({ program }) => program === "gh");
    const change = own.length ? await (await import("../gh.ts")).findForeignChange(own, root, env) : undefined;
    if (change) return { evidence: { command: change.command }, ...say.foreignRepository(change) };
  },
});
