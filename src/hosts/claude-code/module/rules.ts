// The bulk of what the module uses, built into a file of its own. At each start, Claude Code
// examines the entry file at nearly a millisecond a kilobyte, and what that imports far faster.

export { composeAnswer } from "../../../answer/compose.ts";
export { REFUSALS } from "../../../answer/refusal.ts";
export { stripControls } from "../../../card/controls.ts";
export { clip, firstLine, plainLine } from "../../../card/plain.ts";
export { processReply } from "../../../card/process.ts";
export { parsePlain } from "../../../config/parse_plain.ts";
export { resolveSettings } from "../../../config/resolve.ts";
export { isDrawn } from "../../../display/compact_card.ts";
export { cardAfterRepair, drawCardAlone } from "../../../display/draw.ts";
export { piecesOf } from "../../../display/pieces.ts";
export { checkpointOf, drawBatch } from "../../../display/screen.ts";
export { REPAIR_REQUESTS, SHORT_REQUESTS } from "../../../turn/wording.ts";
