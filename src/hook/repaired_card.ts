import type { CardOptions } from "../card/types.ts";
import { cardAfterRepair, type DrawOptions } from "../display/draw.ts";
import { readJson } from "../base/files.ts";
import { outputFile, pendingFile } from "../store/layout.ts";
import { readLastRecord } from "../store/read.ts";
import type { BatchEvent } from "../turn/event.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { PendingRepair } from "../turn/state.ts";

/**
 * Gives a repair's card the links and gate of the first reply. The stop hook may run before or
 * after the display hook, so the first reply is either still pending or already in the records.
 */
export function repairedCard(
  root: string,
  batch: BatchEvent,
  options: CardOptions,
): DrawOptions["repaired"] {
  return (repairReply, own) => {
    const pending = readJson<PendingRepair>(pendingFile(root, batch));
    if (pending?.decision.turn === batch.turn) {
      return cardAfterRepair(pending.text, repairReply, options);
    }
    const { record } = readLastRecord<OutputRecord>(outputFile(root, batch));
    if (record?.turn !== batch.turn) return null;
    const isJoined = record.reason === "repaired" && record.rawCard === own.rawCard;
    const wasTurnedDown = record.repair === "missing-questions" &&
      record.card?.questions.length && !own.card?.questions.length;
    return isJoined || wasTurnedDown ? record.card : null;
  };
}
