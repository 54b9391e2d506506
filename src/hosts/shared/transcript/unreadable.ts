/** A file that cannot be read as a transcript. The message names the file and the cause. */
export class UnreadableError extends Error {
  override name = "UnreadableError";

  constructor(
    path: string,
    cause: string,
    /**
     * `access`: it could not be opened. `foreign`: it is not a transcript. `broken`: it is damaged.
     */
    readonly kind: "access" | "foreign" | "broken" | "other-host",
  ) {
    super(`${path}: ${cause}`);
  }
}

/** Converts any read error to an {@linkcode UnreadableError}. */
export function unreadable(path: string, error: unknown): UnreadableError {
  if (error instanceof UnreadableError) return error;
  const cause = error instanceof Deno.errors.NotFound
    ? "no such file"
    : error instanceof Deno.errors.PermissionDenied
    ? "permission denied"
    : `cannot be read (${(error as Error).message.split("\n")[0]})`;
  return new UnreadableError(path, cause, "access");
}
