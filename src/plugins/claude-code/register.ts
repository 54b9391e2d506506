// The entry point of the module that runs inside Claude Code. There is no Deno or Node here.
// The command hooks still inject, decide and record. The module draws, and takes answers.

import type { Engine, On } from "./api.ts";
import { drawBand, onDrawnButton } from "./band.ts";
import { beginTurn, cutShort } from "./messages.ts";
import { closeCard, findCard } from "./open_card.ts";
import { leaveConversation, noteTurn, watchOutbox, whileEntering, whyDrop } from "./outbox.ts";
import { notePrompt, reportQueue } from "./queue.ts";
import { forgetReplies, restoreRequest, shortenRequest } from "./repair.ts";
import { forgetLength, watchLength } from "./rewind.ts";
import { drawRow } from "./rows.ts";
import { refreshSettings } from "./settings.ts";
import { isStreaming, noteStreaming, streamBatch } from "./stream.ts";

/** Scripts, editors and the desktop app are left to the command hooks. */
let isAtTerminal = false;

/** Lets work go on without holding up Claude Code. If it fails, the screen stays as it is. */
function meanwhile(...work: Promise<unknown>[]): void {
  void Promise.allSettled(work);
}

function watchRewind($: Engine): Promise<void> {
  return watchLength($, () => closeCard($));
}

async function afterTurn($: Engine): Promise<void> {
  await reportQueue($).catch(() => {});
  await findCard($, isStreaming());
}

/** Called once by Claude Code, as it loads the module. */
export function register(on: On): void {
  on("session.start", ($, start, next) => {
    isAtTerminal = start.isInteractive;
    if (isAtTerminal) meanwhile(findCard($), watchOutbox($), watchRewind($));
    return next(start);
  });

  on("session.end", async ($, end, next) => {
    closeCard($);
    forgetReplies();
    forgetLength();
    await leaveConversation($).catch(() => {});
    return next(end);
  });

  on("classic.SessionStart", async ($, start, next) => {
    noteStreaming($);
    const output = await next(start);
    if (isAtTerminal && start.source !== "startup") meanwhile(refreshSettings($), findCard($));
    if (isAtTerminal && start.source === "resume") meanwhile(watchRewind($));
    return output;
  });

  on("session.compact", (_$, compaction, next) => {
    if (compaction.trigger !== "precompute" && !compaction.agentId) forgetLength();
    return next(compaction);
  });

  on("prompt.submit", async ($, prompt, next) => {
    notePrompt(prompt);
    closeCard($);
    const entered = await whileEntering(next(prompt));
    if (isAtTerminal && entered.drop !== undefined) meanwhile(findCard($));
    return entered;
  });

  on("classic.UserPromptSubmit", (_$, submitted, next) => {
    const block = whyDrop(submitted.prompt);
    return block ? { block } : next(submitted);
  });

  on("turn.start", ($, turn, next) => {
    if (isAtTerminal && !turn.agentId) {
      beginTurn();
      forgetLength();
      closeCard($);
      // A file that only the launcher can parse is then ready before the reply.
      meanwhile(noteTurn($, true), refreshSettings($));
    }
    return next(turn);
  });

  on("turn.complete", ($, turn, next) => {
    if (isAtTerminal && !turn.agentId) {
      forgetReplies();
      if (turn.reason !== "answer") cutShort(turn.reason === "aborted" ? turn.answer : "");
      meanwhile(refreshSettings($), afterTurn($), noteTurn($, false), watchRewind($));
    }
    return next(turn);
  });

  on("classic.Stop", async (_$, stop, next) => {
    const output = await next(stop);
    return isAtTerminal ? shortenRequest(stop, output) : output;
  });

  on("prompt.attachment", { type: "hook_additional_context" }, (_$, added, next) => {
    return next({ ...added, text: restoreRequest(added.text) });
  });

  on("classic.MessageDisplay", ($, batch, next) => {
    return isAtTerminal ? streamBatch($, batch, next) : next(batch);
  });

  on("ui.focus", (_$, ring, next) => next(onDrawnButton(ring)));

  on("ui.render", { component: "AssistantMessage" }, ($, site, next) => {
    return site.surface === "terminal" ? drawRow($, site, next) : next(site);
  });

  on("ui.render", { component: "AbovePrompt" }, ($, site, next) => {
    return site.surface === "terminal" ? drawBand($, site, next) : next(site);
  });
}
