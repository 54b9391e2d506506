/** What else is known of a {@linkcode Failure}. */
interface FailureOptions {
  /** The endpoint's own words. They may quote the conversation, so they are shown, never logged. */
  detail?: string;
  /** How it is logged. Default `failed`. */
  outcome?: "capped" | "cancelled";
  /** The next turn would fail in the same way. */
  endsRun?: boolean;
  /** The endpoint did no work, so the call cost nothing. */
  free?: boolean;
}

/** Why a stage failed. The message never quotes the conversation, so it is safe to log. */
export class Failure extends Error {
  override name = "Failure";

  constructor(message: string, readonly options: FailureOptions = {}) {
    super(message);
  }
}
