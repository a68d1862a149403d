/** Has the index refreshed by another process, so that no hook waits for it. */
import type { Env } from "../../base/env.ts";
import { ownExecutable } from "../../base/executable.ts";
import { statOf } from "../../base/files.ts";
import { HISTORIES } from "../../harness/history.ts";
import type { Handler } from "../../runtime/hook.ts";
import { homeStore } from "../../state/store.ts";
import { makeIndexFolders, setStamp, stampTime } from "./layout.ts";

const REST_MS = 30_000;

/** For session start, which cannot afford to look at every transcript. */
export function refreshIfDue(env: Env): void {
  const home = homeStore(env);
  if (Math.abs(Date.now() - Math.max(stampTime(home, "started"), stampTime(home, "finished"))) < REST_MS) return;
  if (Object.values(HISTORIES).some((history) => history.folders(env).some(statOf))) startRefresh(env);
}

/** A harness may report the end of a session several times, so only a changed transcript counts. */
export const refreshRecall: Handler<"session-end"> = {
  id: "recall-refresh",
  feature: "recall",
  run({ transcript }, { env }) {
    if (!transcript) return;
    const changedAt = statOf(transcript)?.mtime?.getTime();
    if (changedAt !== undefined && changedAt >= stampTime(homeStore(env), "started")) startRefresh(env);
  },
};

/** A harness waits for any child that holds the hook's pipes, so this one gets none. */
export function startRefresh(env: Env): void {
  const belay = ownExecutable();
  if (!belay) return;
  const home = homeStore(env);
  makeIndexFolders(home);
  setStamp(home, "started");
  const args = ["recall", "index", "--background"];
  new Deno.Command(belay, { args, cwd: "/", stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
}
