/** A failure that the user can act on. Its message names the cause and is shown as it is. */
export class BelayError extends Error {
  override name = "BelayError";
}

/** A wrong call of the CLI, which exits with 2. */
export class UsageError extends BelayError {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  const closed = closedPathOf(error);
  if (closed) return `Belay cannot open ${closed}, as it has no access to /dev, /proc and /sys.`;
  return error instanceof Error ? error.message : String(error);
}

/** Deno 2 refuses paths under /dev, /proc and /sys to a program that lacks any permission, as Belay lacks the network's. */
function closedPathOf(error: unknown): string | undefined {
  if (!(error instanceof Error) || error.name !== "NotCapable") return undefined;
  return /^Requires all access to (".*")/s.exec(error.message)?.[1];
}

/** The `errno` name of a failed system call, such as `EROFS`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/**
 * Whether a path failed because nothing is there, or can be: its parent is a file, or no file has such a name.
 * A path that the runtime keeps closed counts too, as Belay can find nothing there.
 */
export function isAbsent(error: unknown): boolean {
  if (closedPathOf(error)) return true;
  return error instanceof Deno.errors.NotFound || ["ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error) ?? "") ||
    /NUL byte|Empty path/.test(messageOf(error));
}

/** Whether a write failed because this process may not write there, as inside a sandbox. */
export function isWriteDenied(error: unknown): boolean {
  if (error instanceof BelayError) return isWriteDenied(error.cause);
  return error instanceof Deno.errors.PermissionDenied || errorCode(error) === "EROFS";
}
