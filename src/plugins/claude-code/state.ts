// Everything that the module remembers. `register` creates one state and passes it to each hook.

import type { ParsedSettings } from "../../config/parse.ts";
import type { Settings } from "../../config/schema.ts";
import type { Checkpoint } from "../../display/pieces.ts";
import type { FoundCard } from "../../hook/buttons.ts";
import type { DeliveryFailure } from "../../hosts/delivery.ts";
import { newWindowId, type Receiver } from "../outbox.ts";
import type { Decision, PermissionRequest } from "./api.ts";

/** A message of the agent's that has streamed in this process. */
export interface Message {
  /** The text as written, or as the user's own display hooks changed it. */
  text: string;
  /** What was shown in its place while it streamed. */
  shown: string;
  isComplete: boolean;
  /** Whether Esc or an error ended it, so that no final batch will come. */
  isCutShort: boolean;
  /** The reply that was awaiting its repair when this message began. */
  firstReply: string | null;
  /** Whether its turn left work running, which turns an Archive card into a Wait card. */
  hasBackgroundWork: boolean;
  /** The settings that it streams under. With `null` it streams as written. */
  settings: Settings | null;
  batches: number;
  /** The latest position in the text at which nothing was held back. */
  checkpoint: { at: number; after?: Checkpoint };
  /** Settles once the latest batch is drawn. */
  lastBatch: Promise<unknown>;
  /** The id of the screen row that it became. */
  row: string | null;
}

/** A reply as it is drawn. */
export interface Drawing {
  text: string;
  /** The reply without its card, if `text` is the card alone. */
  original: string | null;
}

/** The replies on screen. Rows can stay on screen after their conversation has ended. */
export interface Screen {
  messages: Map<string, Message>;
  /** How many messages had begun before the current turn. */
  messagesBeforeTurn: number;
  /** For each row, how many messages had begun when it first appeared. */
  rows: Map<string, number>;
  /** A cache by row. Claude Code asks for a row several times, and at each scroll and resize. */
  drawings: Map<string, { cacheKey: string; source: string; drawing: Drawing }>;
  /** Whether any reply has been drawn as its card alone. */
  hasOriginals: boolean;
  showsOriginals: boolean;
  /** The rows that a click has switched to the opposite of `showsOriginals`. */
  flippedRows: Set<string>;
  /** Whether command hooks' events reach the module. An organization's policy can stop them. */
  receivesHookEvents: boolean;
  /** How many batches are waiting for the command hooks. */
  pendingBatches: number;
}

/** The options picked so far, by the position of their question. `null` skips a question. */
export type Picks = Map<number, number | null>;

/** The open card and what the user has picked on it. */
export interface OfferedCard extends FoundCard {
  picks: Picks;
}

/** The state of the buttons above the prompt. */
export interface Buttons {
  /** The card that has buttons now. */
  card: OfferedCard | null;
  /** The last card that had buttons. Its picks survive a turn that the user did not start. */
  lastCard: OfferedCard | null;
  /** Why the last press was not sent. */
  refusal: string | null;
  /** Increases whenever the conversation changes, so that a slow lookup can be discarded. */
  version: number;
  pressedAt: number;
  /** Whether the last press was by a letter, which shows that the buttons have the keyboard. */
  wasLetter: boolean;
}

/** An answer that was submitted as a prompt, and whose turn has not begun. */
export interface SubmittedAnswer {
  text: string;
  /** When the user gave it, in epoch milliseconds. */
  at: number;
  /** The conversation's latest turn at that time. */
  turn?: string;
  /** Why it was blocked before it reached the model. */
  dropped?: DeliveryFailure;
}

/** A dialog that is open or queued in the window. */
export interface Dialog {
  id: string;
  /** The window shows the dialog with the lowest order. */
  order: number;
  request: PermissionRequest;
  /** When it joined the window's queue, in epoch milliseconds. */
  drawnAt: number | null;
  /** Whether the session's status has been `waiting` since then. */
  wasWaiting?: boolean;
  isOnScreen?: boolean;
  /** Whether the session has waited for a permission prompt while this dialog was on screen. */
  wasPermissionOnScreen?: boolean;
  /** Resolves once the command hooks have returned and the module's hook waits for an answer. */
  canAnswer: PromiseWithResolvers<boolean>;
  /** Resolves when the dialog closes, with the decision if the answer came from outside. */
  decision: PromiseWithResolvers<Decision | undefined>;
}

/** The end of a conversation, which is compared with the present one to notice a rewind. */
export interface ConversationEnd {
  prompts: number;
  /** The id of the last row. */
  row?: string;
  /** A row that was added after it with no turn, such as a command's output. */
  laterRow?: string;
  isRewound?: true;
}

/** The conversation on screen. `/clear` and `/resume` replace it. */
export interface Conversation {
  receiver?: Receiver;
  /** The id of its latest turn. Claude Code's own `promptId` also changes with a `/command`. */
  turn?: string;
  isTurnRunning: boolean;
  /** How many prompts have been entered but have not begun their turn. */
  promptsEntering: number;
  /** Whether a prompt was typed during a turn. */
  hasQueuedPrompt: boolean;
  submitted?: SubmittedAnswer;
  /** Where it ended after its latest turn. */
  end?: ConversationEnd;
  /** The reply for which a repair request was last sent. */
  repair?: { turn: string | undefined; reply: string };
  /** A cache of the message before each of the agent's messages, by text. */
  previousMessages?: Promise<Map<string, string | null>>;
  buttons: Buttons;
  dialogs: Dialog[];
  /** The ids of the tool calls whose dialogs have been drawn. */
  drawnCalls: Set<string>;
  /** Whether the user has ended the current turn by refusing a dialog. */
  wasDialogDismissed?: boolean;
  /** Whether Esc stopped the last turn. Claude Code then drops a plugin's prompts until the user types. */
  isStopped?: boolean;
}

/** The module's state in one Claude Code process. */
export interface State {
  /** False for scripts, editors and the desktop app, which are left to the command hooks. */
  isAtTerminal: boolean;
  windowId: string;
  isWatchingOutbox: boolean;
  isWatchingForRewind: boolean;
  dialogCount: number;
  now(): number;
  /** The settings as last read; `null` while Plain Speak is off. */
  settings?: Promise<Settings | null>;
  /** A cache of parsed settings files, by their text. */
  parsedFiles: Map<string, ParsedSettings>;
  screen: Screen;
  conversation: Conversation;
}

export function newConversation(): Conversation {
  return {
    isTurnRunning: false,
    promptsEntering: 0,
    hasQueuedPrompt: false,
    dialogs: [],
    drawnCalls: new Set(),
    buttons: {
      card: null,
      lastCard: null,
      refusal: null,
      version: 0,
      pressedAt: 0,
      wasLetter: false,
    },
  };
}

export function newState(now: () => number = Date.now): State {
  return {
    isAtTerminal: false,
    windowId: newWindowId(),
    isWatchingOutbox: false,
    isWatchingForRewind: false,
    dialogCount: 0,
    now,
    parsedFiles: new Map(),
    screen: {
      messages: new Map(),
      messagesBeforeTurn: 0,
      rows: new Map(),
      drawings: new Map(),
      hasOriginals: false,
      showsOriginals: false,
      flippedRows: new Set(),
      receivesHookEvents: false,
      pendingBatches: 0,
    },
    conversation: newConversation(),
  };
}
