/** A failure that the user can act on. Its message names the cause and is shown as it is. */
export class BelayError extends Error {
  override name = "BelayError";
}

/** A wrong call of the CLI, which exits with 2. */
export class UsageError extends BelayError {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `errno` name of a failed system call, such as `EROFS`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Whether a path failed because nothing is there, or can be: its parent is a file, or no file has such a name. */
export function isAbsent(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || ["ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error) ?? "") ||
    /NUL byte|Empty path/.test(messageOf(error));
}

/** Whether a write failed because this process may not write there, as inside a sandbox. */
export function isWriteDenied(error: unknown): boolean {
  if (error instanceof BelayError) return isWriteDenied(error.cause);
  return error instanceof Deno.errors.PermissionDenied || errorCode(error) === "EROFS";
}
