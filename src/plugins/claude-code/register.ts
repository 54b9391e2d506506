// The entry point of the module that runs inside Claude Code, where there is no Deno or Node.
// The command hooks add the directive, decide on repairs and keep the records. The module draws
// cards and takes answers.

import { leaveConversation, noteTurn, watchOutbox, whyBlock } from "./answers.ts";
import type { Engine, On } from "./api.ts";
import { drawBand, focusVisible } from "./band.ts";
import { onDialogDrawn, onPermissionRequest } from "./dialogs.ts";
import { cutShort } from "./messages.ts";
import { findCard, hideButtons } from "./open_card.ts";
import { restoreRepairRequest, shortenRepairRequest } from "./repair.ts";
import { drawRow } from "./rows.ts";
import { refreshSettings } from "./settings.ts";
import { newConversation, newState, type State } from "./state.ts";
import { noteHookEvent, streamBatch } from "./stream.ts";
import { reportEmptyQueue, watchForRewind } from "./unreported.ts";

/** Lets work continue without delaying Claude Code. A failure leaves the screen as it is. */
function inBackground(...work: Promise<unknown>[]): void {
  void Promise.allSettled(work);
}

function hideButtonsOnRewind($: Engine, state: State): Promise<void> {
  return watchForRewind($, state, () => hideButtons($, state));
}

async function afterTurn($: Engine, state: State): Promise<void> {
  await reportEmptyQueue($, state.conversation).catch(() => {});
  await findCard($, state, state.screen.receivesHookEvents);
}

/** Adds the module's hooks. Tests call this with a state of their own. */
export function addHooks(on: On, state: State): void {
  on("session.start", ($, start, next) => {
    state.isAtTerminal = start.isInteractive;
    if (state.isAtTerminal) {
      inBackground(findCard($, state), watchOutbox($, state), hideButtonsOnRewind($, state));
    }
    return next(start);
  });

  on("session.end", async ($, end, next) => {
    const ended = state.conversation;
    hideButtons($, state);
    state.conversation = newConversation();
    await leaveConversation($, state, ended);
    return next(end);
  });

  on("classic.SessionStart", async ($, start, next) => {
    noteHookEvent($, state.screen);
    const output = await next(start);
    if (!state.isAtTerminal || start.source === "startup") return output;
    inBackground(refreshSettings($, state), findCard($, state));
    if (start.source === "resume") inBackground(hideButtonsOnRewind($, state));
    return output;
  });

  on("session.compact", (_$, compaction, next) => {
    // A compaction shortens the conversation, as a rewind does.
    if (compaction.trigger !== "precompute" && !compaction.agentId) {
      state.conversation.end = undefined;
    }
    return next(compaction);
  });

  on("prompt.submit", async ($, prompt, next) => {
    const { conversation } = state;
    conversation.hasQueuedPrompt ||= prompt.turnId !== undefined;
    hideButtons($, state);
    conversation.promptsEntering++;
    const entered = await next(prompt).finally(() => conversation.promptsEntering--);
    if (state.isAtTerminal && entered.drop !== undefined) inBackground(findCard($, state));
    return entered;
  });

  on("classic.UserPromptSubmit", (_$, submitted, next) => {
    const block = whyBlock(state, submitted.prompt);
    return block ? { block } : next(submitted);
  });

  on("turn.start", ($, turn, next) => {
    if (state.isAtTerminal && !turn.agentId) {
      Object.assign(state.conversation, { wasDialogDismissed: false, isStopped: false });
      state.screen.messagesBeforeTurn = state.screen.messages.size;
      state.conversation.end = undefined;
      hideButtons($, state);
      // Settings that only the launcher can parse are then ready before the reply.
      inBackground(noteTurn($, state, true), refreshSettings($, state));
    }
    return next(turn);
  });

  on("turn.complete", ($, turn, next) => {
    const { agentId, reason, answer } = turn;
    if (state.isAtTerminal && !agentId) {
      const { conversation } = state;
      conversation.previousMessages = undefined;
      conversation.isStopped = reason === "aborted" && !conversation.wasDialogDismissed;
      if (reason !== "answer") cutShort(state.screen, reason === "aborted" ? answer : "");
      inBackground(
        refreshSettings($, state),
        afterTurn($, state),
        noteTurn($, state, false),
        hideButtonsOnRewind($, state),
      );
    }
    return next(turn);
  });

  on("classic.Stop", async (_$, stop, next) => {
    const output = await next(stop);
    return state.isAtTerminal ? shortenRepairRequest(state.conversation, stop, output) : output;
  });

  on("classic.PermissionRequest", ($, request, next) => {
    return state.isWatchingOutbox ? onPermissionRequest($, state, request, next) : next(request);
  });

  on("ui.render", { component: "Ask" }, ($, site, next) => {
    onDialogDrawn($, state, site);
    return next(site);
  });

  on("ui.render", { component: "AskUserQuestion" }, ($, site, next) => {
    onDialogDrawn($, state, site);
    return next(site);
  });

  on("prompt.attachment", { type: "hook_additional_context" }, (_$, added, next) => {
    return next({ ...added, text: restoreRepairRequest(added.text) });
  });

  on("classic.MessageDisplay", ($, batch, next) => {
    return state.isAtTerminal ? streamBatch($, state, batch, next) : next(batch);
  });

  on("ui.focus", (_$, focus, next) => next(focusVisible(focus)));

  on("ui.render", { component: "AssistantMessage" }, ($, site, next) => {
    return site.surface === "terminal" ? drawRow($, state, site, next) : next(site);
  });

  on("ui.render", { component: "AbovePrompt" }, ($, site, next) => {
    return site.surface === "terminal" ? drawBand($, state, site, next) : next(site);
  });
}

/** Called once by Claude Code, as it loads the module. */
export function register(on: On): void {
  addHooks(on, newState());
}
