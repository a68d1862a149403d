import { findOnPath } from "../../base/executable.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform } from "../../runtime/verdict.ts";

export const describeWorktree: Handler<"session-start"> = {
  id: "managed-worktree",
  feature: "worktree",
  async run({ cwd, source }, context) {
    return (await import("./worktree.ts")).describe(cwd, source === "compact", context);
  },
};

const WORKTREE_WORDS = ["worktree", "work tree", "work-tree", "워크트리", "工作树", "ワークツリー"];

export const adviseOnWorktreeRename: Handler<"user-prompt-submit"> = {
  id: "worktree-rename",
  feature: "worktree",
  run({ cwd, prompt, fromPerson }, context) {
    const opening = prompt.slice(0, 2000).toLowerCase();
    if (!fromPerson || !WORKTREE_WORDS.some((word) => opening.includes(word))) return;
    return import("./worktree.ts").then(({ adviseOnRename }) => adviseOnRename(opening, cwd, context));
  },
};

export const reportProvider: Handler<"session-start"> = {
  id: "provider-bridge",
  feature: "provider",
  async run({ source }, { env, session }) {
    if (source === "compact" || !findOnPath("ocx", env)) return;
    const text = await (await import("./provider.ts")).describeProvider(session.root(), env);
    return text === undefined ? undefined : inform(text, { once: `provider:${text}` });
  },
};
