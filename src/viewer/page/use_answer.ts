// The state behind every answer form: its draft, whether it can be sent, and how sending went.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Outcome, type Refusal, REFUSALS } from "../../answer/refusal.ts";
import type { UserInput } from "../../answer/response.ts";
import type { Row } from "../../session/types.ts";
import { post } from "./api.ts";
import {
  draftKey,
  markSent,
  readDraft,
  type SavedDraft,
  saveDraft,
  sending,
  useDrafts,
} from "./drafts.ts";
import { goToTop } from "./focus.ts";
import { useAnnounce } from "./toast.tsx";

/** Settings and the host's connection can change without the row changing. */
const RECHECK_MS = 5000;

/** How long the one-click buttons of a request are inactive after it appears. */
const INACTIVE_MS = 800;

/** Outcomes that describe one attempt. Every other refusal describes a state that can pass. */
const ATTEMPT_OUTCOMES: readonly Outcome[] = ["not-taken", "host-error", "local-error"];

const BLANK: SavedDraft = { draft: { choices: {}, words: "" }, text: "", at: 0 };

/** Why an answer would be refused, `null` if it would not, and `undefined` until that is known. */
export type RefusalCheck = Refusal | null | undefined;

/** Asks the server whether a request can be answered, and asks again when that may have changed. */
export function useRefusal(
  row: Row,
  id: string,
  { decision, onCheck }: { decision?: "allow"; onCheck?(refusal: Refusal | null): void } = {},
): RefusalCheck {
  const { host, session, status, running, closed, news } = row;
  const [refusal, setRefusal] = useState<RefusalCheck>();
  const isSending = sending.has(draftKey(row, id));
  useEffect(() => {
    if (isSending) return undefined;
    let isCurrent = true;
    async function check(): Promise<void> {
      const found = await post<Refusal | null>("why-not-send", {
        host,
        session,
        card: id,
        decision,
      })
        .catch(() => undefined);
      if (!isCurrent || found === undefined) return;
      setRefusal(found);
      onCheck?.(found);
    }
    check();
    const timer = setInterval(() => document.hidden || check(), RECHECK_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [id, status, running, closed, news, isSending, readDraft(draftKey(row, id))?.isSent]);
  return refusal;
}

/** False for a moment after `place` changes, so that a click meant for something else does nothing. */
export function useIsSteady(place: string): boolean {
  // On a narrow screen a session is hidden until the address names it.
  const key = place + location.hash;
  const [steadyKey, setSteadyKey] = useState<string>();
  useLayoutEffect(() => {
    setSteadyKey(undefined);
    const timer = setTimeout(() => setSteadyKey(key), INACTIVE_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return steadyKey === key;
}

/** Why the last attempt failed. `outcome` is absent if the server did not reply. */
interface Failure {
  message: string;
  outcome?: Refusal;
}

/** Whether a failure is still worth showing, now that the server has checked the request again. */
function stillApplies({ outcome }: Failure, refusal: Refusal | null): boolean {
  if (!outcome) return false;
  return ATTEMPT_OUTCOMES.includes(outcome) || refusal === null;
}

/** One request's form. */
export interface Answering {
  /** Identifies the request among all sessions. */
  key: string;
  saved: SavedDraft;
  refusal: RefusalCheck;
  /** What went wrong with the last attempt, or `""`. */
  failure: string;
  isSending: boolean;
  /** The agent has the answer, but the inbox still lists the request. */
  isSent: boolean;
  edit(change: (saved: SavedDraft) => Partial<SavedDraft>): void;
  send(input: UserInput): Promise<void>;
}

/** The draft for a request, with the functions that change and send it. */
export function useAnswer(row: Row, id: string): Answering {
  const announce = useAnnounce();
  const key = draftKey(row, id);
  const saved = useDrafts(row).get(key) ?? BLANK;
  const [failure, setFailure] = useState<Failure | null>(null);

  function onCheck(refusal: Refusal | null): void {
    setFailure((failure) => failure && stillApplies(failure, refusal) ? failure : null);
    // The request is open and unclaimed, so no earlier attempt has arrived.
    const latest = readDraft(key);
    if (refusal === null && latest?.isSent) saveDraft(key, null);
    else if (refusal === null && latest?.tried) saveDraft(key, { ...latest, tried: false });
  }
  const refusal = useRefusal(row, id, { onCheck });

  useEffect(() => {
    setFailure((failure) => ATTEMPT_OUTCOMES.includes(failure?.outcome ?? "sent") ? failure : null);
  }, [row.news]);

  const isMounted = useRef(true);
  useLayoutEffect(() => () => isMounted.current = false, []);

  function update(changes: Partial<SavedDraft>): void {
    saveDraft(key, { ...readDraft(key) ?? BLANK, ...changes, at: Date.now() });
  }

  async function send(input: UserInput): Promise<void> {
    if (sending.has(key)) return;
    const focused = document.activeElement as HTMLElement;
    sending.add(key);
    setFailure(null);
    update({ tried: true });
    const { host, session, title } = row;
    const failed = await post<Outcome>("answer", { host, session, card: id, ...input }).then(
      (outcome): Failure | null =>
        outcome === "sent" ? null : { outcome, message: REFUSALS[outcome] },
      ({ message }: Error): Failure => ({ message }),
    );
    sending.delete(key);
    if (!failed) {
      if (isMounted.current) goToTop();
      markSent(key);
      return announce(`Sent to ${title}.`);
    }
    const tried = !failed.outcome || failed.outcome === "unconfirmed";
    const latest = readDraft(key);
    // Another tab may have sent this draft in the meantime.
    saveDraft(key, latest ? { ...latest, tried: tried && !latest.isSent } : null);
    if (!isMounted.current) return announce(`${title}: ${failed.message}`);
    if (failed.outcome !== "unconfirmed") setFailure(failed);
    // The form was disabled while sending, which took the focus away.
    setTimeout(() => focused.focus({ preventScroll: true }));
  }

  const isSending = sending.has(key);
  const isInDoubt = saved.tried && !isSending;
  return {
    key,
    saved,
    refusal: isSending ? null : refusal,
    failure: failure?.message ?? (isInDoubt ? REFUSALS.unconfirmed : ""),
    isSending,
    isSent: saved.isSent === true,
    edit(change): void {
      setFailure(null);
      update({ copied: false, ...change(readDraft(key) ?? BLANK) });
    },
    send,
  };
}
