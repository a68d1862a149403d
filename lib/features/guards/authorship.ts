/** Tells what this session made from what it found, by when its calls ran. Where that is in doubt, it was found. */
import { basename, dirname } from "@std/path/posix";
import { infoOf, repositoryAt } from "../../base/disk.ts";
import { isStampedSince } from "../../base/file_time.ts";
import { ancestors, isInside } from "../../base/folders.ts";
import { once } from "../../base/once.ts";
import { type Invocation, invocations } from "../../session/invocations.ts";
import type { Session } from "../../session/session.ts";
import { sessionWrites } from "./session_writes.ts";

/** Programs often save these by putting a new file in the old one's place, which makes them look newly made. */
const SAVED_BY_RENAMING = /^\.|\.tfstate/;
const BOUNDS_A_CALL = ["pre-tool-use", "post-tool-use", "user-prompt-submit", "session-start", "stop"];

export class Authorship {
  readonly #calls = once(() => this.session ? callTimes(invocations(this.session.id, this.session.env).read()) : []);
  readonly #writes = once(() => this.session ? sessionWrites(this.session).read() : []);
  readonly #newPaths = once(() =>
    new Set(this.#writes().filter((write) => write.foundChangedAt === undefined).map(({ path }) => path))
  );

  constructor(private readonly session: Session | undefined) {}

  /** Whether one of the session's calls was running at that moment, or in the `spanMs` after it. */
  wasActive(moment: Date | number | null | undefined, spanMs = 0): boolean {
    const time = Number(moment);
    return this.#calls().some(({ from, to }) => from <= time + spanMs && time <= to);
  }

  /** Whether the session made this file, and nobody else has changed it. */
  made(file: string): boolean {
    const info = infoOf(file);
    if (!info || !this.aloneChanged(file)) return false;
    if (this.#newPaths().has(file)) return true;
    if (!this.wasActive(info.birthtime ?? info.mtime)) return false;
    if (ancestors(file).some((path) => this.#newPaths().has(path))) return true;
    if (!info.birthtime) return false;
    if (this.wasActive(infoOf(dirname(file))?.birthtime)) return true;
    return isInside(this.session!.root(), file) && !SAVED_BY_RENAMING.test(basename(file));
  }

  /** Whether all changes that the file is known to have had after `since` came from the session. */
  aloneChanged(file: string, since = 0): boolean {
    if (!this.wasActive(infoOf(file)?.mtime)) return false;
    const writes = this.#writes().filter(({ path }) => path === file);
    const lastMade = writes.findLastIndex((write) => write.foundChangedAt === undefined);
    const changes = writes.slice(lastMade + 1).flatMap((write) => write.foundChangedAt ?? []);
    return changes.every((time) => !isStampedSince(time, since) || this.wasActive(time));
  }

  /** Whether git wrote this object during one of the session's calls. A packed one has no time of its own. */
  storedObject(id: string, folder: string): boolean {
    const file = `${repositoryAt(folder)?.commonDir}/objects/${id.slice(0, 2)}/${id.slice(2)}`;
    return this.wasActive(infoOf(file)?.mtime);
  }

  /** Whether a call of the session named this file as one that it writes. */
  wrote(file: string): boolean {
    return this.#writes().some(({ path }) => path === file);
  }
}

/**
 * The spans of time in which a call ran, from the start of one hook to the start of the next. A file's time lags behind
 * the clock, so what is saved just after a hook has ended can bear a time within that hook's run.
 */
function callTimes(hookRuns: Invocation[]): { from: number; to: number }[] {
  const startOf = ({ at, ms }: Invocation) => at - ms;
  const bounds = hookRuns.filter(({ hook }) => BOUNDS_A_CALL.includes(hook));
  return bounds.flatMap((bound, index) => {
    const next = bounds[index + 1];
    return isCallBetween(bound, next) ? { from: startOf(bound), to: next ? startOf(next) : Infinity } : [];
  });
}

function isCallBetween(first: Invocation, next: Invocation | undefined): boolean {
  // Of calls that run side by side, one goes on after another has ended.
  if (first.hook === "post-tool-use") return next?.hook === "post-tool-use";
  if (first.hook !== "pre-tool-use" || first.outcome === "refused") return false;
  if (next?.hook === "post-tool-use") return true;
  // A call that the user interrupts or denies has no end on record, and the time that follows is the user's.
  return first.outcome !== "held" && (next === undefined || next.hook === "pre-tool-use");
}
