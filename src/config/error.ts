/** A wrong key or value, or a file that cannot be changed. The message says what to do. */
export class SettingsError extends Error {
  override name = "SettingsError";
}
