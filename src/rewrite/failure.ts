/** What else is known of a {@linkcode Failure}. */
interface FailureOptions {
  /** The endpoint's own words. They may quote the conversation, so they are shown, never logged. */
  detail?: string;
  /** How it is logged. Default `failed`. */
  outcome?: "capped" | "cancelled";
  /** The next turn would fare no better. */
  endsRun?: boolean;
  /** The endpoint did no work for it. */
  free?: boolean;
}

/** Why a stage brought nothing. Its message is in our own words, and safe to log. */
export class Failure extends Error {
  override name = "Failure";

  constructor(message: string, readonly options: FailureOptions = {}) {
    super(message);
  }
}
