import { findOnPath } from "../base/executable.ts";
import type { Handler, HookContext } from "../runtime/hook.ts";
import { inform } from "../runtime/verdict.ts";

export const describeWorktree: Handler<"session-start"> = {
  id: "managed-worktree",
  feature: "worktree",
  async run({ cwd, source }, context) {
    const worktree = await worktreeAround(cwd, context);
    if (!worktree) return;
    const { tiedToWorktree } = await import("./wording.ts");
    // Compaction can lose what was said at the start.
    return inform(tiedToWorktree(worktree), source === "compact" ? {} : { once: "managed-worktree" });
  },
};

export const adviseOnWorktreeRename: Handler<"user-prompt-submit"> = {
  id: "worktree-rename",
  feature: "worktree",
  async run({ cwd, prompt, fromPerson }, context) {
    if (!fromPerson || !isAboutRenamingWorktree(prompt) || !await worktreeAround(cwd, context)) return;
    return inform((await import("./wording.ts")).RENAME_IN_PLACE, { once: "worktree-rename" });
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

function isAboutRenamingWorktree(prompt: string): boolean {
  const opening = prompt.slice(0, 2000).toLowerCase();
  const names = ["worktree", "work tree", "work-tree", "워크트리", "工作树", "ワークツリー"];
  return names.some((name) => opening.includes(name)) &&
    /\b(?:re-?)?nam(?:e|ing)|\bmov(?:e|ing)\b|\bcall (?:it|th)|이름|命名|改名|名前/.test(opening);
}

async function worktreeAround(cwd: string, { env, session }: HookContext) {
  const { managedWorktree } = await import("../harness/places.ts");
  return managedWorktree(cwd, env) ?? managedWorktree(session.record.launchFolder, env);
}
