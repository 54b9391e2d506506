import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../base/words.ts";
import { post } from "./api.ts";
import { useSettings } from "./use_settings.ts";

/** Offers to delete the replies that were stored before the user chose to keep no text. */
export function StoredReplies(): VNode {
  const { view, refresh } = useSettings();
  const [isConfirming, setConfirming] = useState(false);
  const [failure, setFailure] = useState("");
  const count = view!.storedSessions;

  async function deleteAll(): Promise<void> {
    setFailure(await post("delete-replies", {}).then(() => "", ({ message }) => message));
    setConfirming(false);
    refresh();
  }

  const stored = `${counted(count, "session")} still ${
    count === 1 ? "has" : "have"
  } stored replies.`;
  return (
    <div class="notice stored-replies">
      <p role="status" tabIndex={-1} data-focus="stored-replies">
        {count ? stored : "No replies or cards are stored."} {failure}
        {isConfirming && "Deleting them cannot be undone. Your agents keep their own transcripts."}
      </p>
      {count > 0 && (
        <div class="send">
          <button
            type="button"
            data-focus="stored-replies"
            onClick={() => setConfirming(!isConfirming)}
          >
            {isConfirming ? "Cancel" : "Delete them…"}
          </button>
          {isConfirming && (
            <button type="button" data-focus="stored-replies" onClick={deleteAll}>
              Delete for good
            </button>
          )}
        </div>
      )}
    </div>
  );
}
