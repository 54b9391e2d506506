// What a session wants from its user, as a pure function of what has happened to it, in order.

import type { ErrorCause } from "../transcript/model.ts";
import {
  type Activity,
  type Dialog,
  isRunning,
  type OpenDialog,
  type ReplyRef,
  WANTS,
} from "../turn/activity.ts";

/** One thing that happened to a session. `turn` is the host's id, where it gives one. */
export type Change =
  & { turn: string | null; ts: string }
  & (
    | { kind: "prompt"; by: "user" | "system"; print: string | null; queues?: boolean }
    | {
      kind: "stop";
      reply: ReplyRef | null;
      repairing?: boolean;
      background?: boolean;
      offersPlan?: boolean;
    }
    | { kind: "dialog"; dialog: Dialog; reporter?: string }
    | { kind: "error"; cause?: ErrorCause }
    /** The dialogs that fit are answered. What is left out fits any. */
    | { kind: "released"; dialog: Partial<Dialog> }
    /** `continued`: the agent is at work again, with no prompt. `dequeued`: no prompt waits. */
    | { kind: "continued" | "dequeued" | "rewound" | "interrupted" | "ended" | "resumed" }
  );

const REMEMBERED_TURNS = 8;

/** A session to which nothing has happened. */
export function blankActivity(ts: string): Activity {
  return {
    seq: 0,
    state: "idle",
    ts,
    since: 0,
    turn: null,
    pastTurns: [],
    begunBy: null,
    prompts: 0,
    lastPrompt: null,
    queued: false,
    stopped: false,
    background: false,
    open: null,
    dialogs: [],
    ended: false,
  };
}

/** Moves the main agent to a state. That ends its own dialogs, but not a subagent's. */
function enter(now: Activity, state: Activity["state"], { ts }: Change): Activity {
  const dialogs = now.dialogs.filter(({ agent }) => agent !== null);
  return { ...now, state, ts, since: now.seq, dialogs, stopped: false };
}

/** Begins a turn. Unless the host began it, the user has spoken, and the open card is history. */
function begin(now: Activity, change: Change, begunBy: Activity["begunBy"]): Activity {
  const pastTurns = now.turn === null ? now.pastTurns : [...now.pastTurns, now.turn];
  return {
    ...enter(now, "working", change),
    turn: change.turn,
    pastTurns: pastTurns.filter((turn) => turn !== change.turn).slice(-REMEMBERED_TURNS),
    begunBy,
    queued: false,
    open: begunBy === "system" ? now.open : null,
  };
}

function onPrompt(now: Activity, change: Change & { kind: "prompt" }): Activity {
  const isSameTurn = change.turn !== null && change.turn === now.turn;
  if (change.by === "system") {
    return isSameTurn ? now : { ...begin(now, change, "system"), ended: false };
  }
  if (isSameTurn && change.print === now.lastPrompt) return now;
  const heard = { ...now, prompts: now.prompts + 1, lastPrompt: change.print };
  if (!isSameTurn) return { ...begin(heard, change, "user"), ended: false };
  // The turn's own prompt has come after the turn's other events.
  if (now.begunBy === null) return { ...heard, begunBy: "user" };
  const typed = { ...heard, begunBy: "user", open: null, queued: change.queues === true } as const;
  return isRunning(now) ? typed : enter(typed, "working", change);
}

/** Whether the open card asks something that a reply which the user did not ask for cannot settle. */
function isOwed({ open, begunBy }: Activity): boolean {
  // Sent back within the user's own turn, the agent may have done the action itself.
  return open?.wants === "answers" || (open?.wants === "action" && begunBy === "system");
}

function openAfter(now: Activity, reply: ReplyRef | null): ReplyRef | null {
  const { open } = now;
  if (!open || !reply) return reply ?? open;
  const wantsLess = WANTS.indexOf(reply.wants) < WANTS.indexOf(open.wants);
  return isOwed(now) && wantsLess && open.id !== reply.id ? open : reply;
}

function fits(dialog: Dialog, answered: Partial<Dialog>): boolean {
  return (["agent", "tool", "call"] as const)
    .every((field) => answered[field] === undefined || answered[field] === dialog[field]);
}

function onDialog(now: Activity, change: Change & { kind: "dialog" }): Activity {
  const { dialog, reporter = "", ts } = change;
  const { hostId, order } = dialog;
  if (now.ended || (hostId && now.dialogs.some((open) => open.hostId === hostId))) return now;
  const same = now.dialogs.find((open) =>
    fits(open, dialog) && !(hostId && open.hostId) && !open.reporters?.includes(reporter)
  );
  if (same) {
    const reporters = [...same.reporters ?? [], reporter];
    const merged = { ...same, reporters, ...hostId && { hostId, order } };
    return { ...now, dialogs: now.dialogs.map((open) => open === same ? merged : open) };
  }
  const held = dialog.agent === null && !isRunning(now) ? enter(now, "working", change) : now;
  // A dialog that names no call cannot be queued behind another of its kind: it replaces it.
  const others = held.dialogs.filter((open) => open.call || open.hostId || !fits(open, dialog));
  const dialogs = [...others, { ...dialog, seq: now.seq, ts, reporters: [reporter] }];
  return { ...held, dialogs, background: held.background || dialog.agent !== null };
}

/** The dialogs that an answer closes: one if it names a call, else all that fit. */
function answeredDialogs(dialogs: OpenDialog[], answered: Partial<Dialog>): OpenDialog[] {
  const { hostId, call } = answered;
  const exact = hostId && dialogs.find((open) => open.hostId === hostId);
  if (exact) return [exact];
  // A dialog that names no call cannot be told from another, so any answer closes it.
  const unnamed = dialogs.filter((open) => !open.call && !open.hostId && !open.afterTurn);
  if (hostId && !call) return unnamed;
  const fitting = dialogs.filter((open) => fits(open, answered) && !(hostId && open.hostId));
  return [...unnamed, ...call ? fitting.slice(0, 1) : fitting];
}

/** The turn and every dialog are gone with the window. What the last turn left stays. */
function leaveWindow(now: Activity, change: Change): Activity {
  const state = now.state === "working" ? "interrupted" : "idle";
  const left = isRunning(now) ? enter(now, state, change) : now;
  return { ...left, dialogs: [], queued: false, background: false };
}

function apply(now: Activity, change: Change): Activity {
  switch (change.kind) {
    case "prompt":
      return onPrompt(now, change);
    case "stop": {
      const state = change.repairing ? "repairing" : now.queued ? "working" : "idle";
      const open = openAfter(now, change.reply);
      const stopped = enter(now, state, change);
      const plan = { kind: "plan", tool: null, call: null, agent: null, afterTurn: true } as const;
      const offers = change.offersPlan ? [{ ...plan, seq: now.seq, ts: change.ts }] : [];
      return {
        ...stopped,
        dialogs: [...stopped.dialogs, ...offers],
        open,
        stopped: !change.repairing,
        background: change.background === true,
      };
    }
    case "dialog":
      return onDialog(now, change);
    case "released": {
      const answered = answeredDialogs(now.dialogs, change.dialog);
      if (!answered.length) return now;
      return { ...now, dialogs: now.dialogs.filter((open) => !answered.includes(open)) };
    }
    case "continued":
      return isRunning(now) ? now : enter(now, "working", change);
    case "dequeued":
      if (!now.queued) return now;
      return { ...now.stopped ? enter(now, "idle", change) : now, queued: false };
    case "rewound":
      // Word of it may come after the next prompt.
      return isRunning(now) ? now : { ...enter(now, "interrupted", change), open: null };
    case "interrupted":
      if (!isRunning(now)) return now;
      // The reply is whole by the time that its card is asked for.
      return {
        ...enter(now, now.state === "repairing" ? "idle" : "interrupted", change),
        queued: false,
      };
    case "error":
      if (now.state === "error") return now;
      return { ...enter(now, "error", change), errorCause: change.cause, queued: false };
    case "ended":
      return { ...leaveWindow(now, change), ended: true };
    case "resumed":
      // A host that counts its turns may count from the start again.
      return { ...leaveWindow(now, change), ended: false, pastTurns: [] };
  }
}

/** Whether a change belongs to the main agent's turn, rather than to a subagent or the window. */
function isOfTurn(change: Change): boolean {
  if (change.kind === "dialog") return change.dialog.agent === null;
  return change.kind !== "released" && change.kind !== "ended" && change.kind !== "resumed";
}

/** Where a session stands after one more change. One that is late or doubled changes nothing. */
export function advance(before: Activity, change: Change): Activity {
  const turn = isOfTurn(change) ? change.turn : null;
  if (turn !== null && before.pastTurns.includes(turn)) return before;
  const now = { ...before, seq: before.seq + 1 };
  const missedPrompt = turn !== null && turn !== now.turn && change.kind !== "prompt";
  const after = apply(missedPrompt ? begin(now, change, now.queued ? "user" : null) : now, change);
  return after === now ? before : after;
}
