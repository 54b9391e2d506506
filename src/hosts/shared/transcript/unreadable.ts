/** A file that gives no transcript. The message names the file and the cause. */
export class UnreadableError extends Error {
  override name = "UnreadableError";

  constructor(
    path: string,
    cause: string,
    /** `access`: it could not be read. `foreign`: it is no transcript. `broken`: it may be one. */
    readonly kind: "access" | "foreign" | "broken" | "other-host",
  ) {
    super(`${path}: ${cause}`);
  }
}

/** Puts a failure to read a file in plain words. */
export function unreadable(path: string, error: unknown): UnreadableError {
  if (error instanceof UnreadableError) return error;
  const cause = error instanceof Deno.errors.NotFound
    ? "no such file"
    : error instanceof Deno.errors.PermissionDenied
    ? "permission denied"
    : `cannot be read (${(error as Error).message.split("\n")[0]})`;
  return new UnreadableError(path, cause, "access");
}
