import { useEffect, useState } from "preact/hooks";
import type { CardRef } from "../../answer/claim.ts";
import { approvalOf, composeAnswer, type Draft } from "../../answer/compose.ts";
import { type Outcome, type Refusal, REFUSALS } from "../../answer/refusal.ts";
import { stripControls } from "../../card/controls.ts";
import type { OpenCard, Row } from "../../session/types.ts";
import { draftKey, keep, type Kept, keptUnder, sending, useDrafts } from "./drafts.ts";
import { post } from "./api.ts";
import { useAnnounce } from "./toast.tsx";

/** A setting, or a window that Codex has lost, changes nothing in the row. */
const RECHECK_MS = 5000;

const EMPTY: Draft = { choices: {}, words: "" };

function refOf({ host, session }: Row, { id }: OpenCard): CardRef {
  return { host, session, card: id };
}

/** Why Send is missing, `null` if it is not, and `undefined` until the server has said. */
export function useRefusal(row: Row, open: OpenCard): Refusal | null | undefined {
  const [refusal, setRefusal] = useState<Refusal | null>();
  useEffect(() => {
    let isCurrent = true;
    const check = (): void => {
      post<Refusal | null>("why-not-send", refOf(row, open))
        .then((found) => isCurrent && setRefusal(found), () => {});
    };
    check();
    const timer = setInterval(() => document.hidden || check(), RECHECK_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [open.id, row.status, row.running, row.closed, keptUnder(draftKey(row, open.id))?.failure]);
  return refusal;
}

/** An answer in the making. */
interface Answering extends Omit<Kept, "at"> {
  isSending: boolean;
  edit(change: (draft: Draft) => Draft): void;
  toggleAction(): void;
  noteCopied(): void;
  send(text: string): Promise<void>;
}

/** The draft for an open card, and the means to change and send it. */
export function useAnswer(row: Row, open: OpenCard): Answering {
  const announce = useAnnounce();
  const key = draftKey(row, open.id);
  const blank = { draft: EMPTY, text: "", at: Date.now() };
  const current = (): Kept => keptUnder(key) ?? blank;

  function save(draft: Draft, wantsAction: boolean): void {
    const words = composeAnswer(open.card?.questions ?? [], draft);
    const approval = words && wantsAction ? approvalOf(open.card?.action ?? null) : null;
    const text = approval ? `${words}\n\n${stripControls(approval).trim()}` : words;
    keep(key, { draft, text, withAction: approval !== null, at: Date.now() });
  }

  return {
    ...useDrafts(row).get(key) ?? blank,
    isSending: sending.has(key),
    edit: (change) => save(change(current().draft), current().withAction ?? false),
    toggleAction: () => save(current().draft, !current().withAction),
    noteCopied: () => keep(key, { ...current(), copied: true }),
    async send(text): Promise<void> {
      if (sending.has(key)) return;
      sending.add(key);
      const kept = { ...current(), failure: undefined, tried: true };
      const focused = document.activeElement as HTMLElement | null;
      keep(key, kept);
      const failure = await post<Outcome>("answer", { ...refOf(row, open), text }).then(
        (outcome) => outcome === "sent" ? undefined : REFUSALS[outcome],
        (error: Error) => error.message,
      );
      sending.delete(key);
      keep(key, failure ? { ...kept, failure } : null);
      // The form was disabled meanwhile, which took the focus from it.
      if (failure) setTimeout(() => focused?.focus());
      announce(failure ? `${row.title} has not confirmed your answer.` : `Sent to ${row.title}.`);
    },
  };
}
