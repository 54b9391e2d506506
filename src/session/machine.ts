// The state machine of a session: a pure function from its events, in order, to its activity.

import type { ErrorCause } from "../transcript/model.ts";
import {
  type Activity,
  type Dialog,
  isRunning,
  type OpenDialog,
  type ReplyRef,
  WANTS,
} from "../turn/activity.ts";

/** One event of a session. `turn` is the host's turn id, if it gives one. */
export type SessionEvent =
  & { turn: string | null; ts: string }
  & (
    /** `hash` is a fingerprint of the text. It is `null` for a prompt that no hook reported. */
    | { kind: "prompt"; by: "user" | "system"; hash: string | null; queues?: boolean }
    | {
      kind: "stop";
      reply: ReplyRef | null;
      repairing?: boolean;
      background?: boolean;
      expects?: Activity["expects"];
      offersPlan?: boolean;
    }
    | { kind: "dialog"; dialog: Dialog; reporter?: string }
    | { kind: "rewound"; to?: string }
    | { kind: "error"; cause?: ErrorCause }
    /** The matching dialogs were answered. A missing field matches any value. */
    | { kind: "released"; dialog: Partial<Dialog> }
    /** The window has moved this dialog to the front of its queue. */
    | { kind: "shown"; dialog: Partial<Dialog> }
    /**
     * `continued`: the agent is working again without a prompt. `dequeued`: the queued prompt is no
     * longer waiting.
     */
    | { kind: "continued" | "dequeued" | "interrupted" | "ended" | "resumed" }
  );

const REMEMBERED_TURNS = 8;

/** The activity of a session before its first event. */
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
function enter(now: Activity, state: Activity["state"], { ts }: SessionEvent): Activity {
  const dialogs = now.dialogs.filter(({ agent }) => agent !== null);
  return {
    ...now,
    state,
    ts,
    since: now.seq,
    dialogs,
    stopped: false,
    leftAtDialog: undefined,
    rewound: undefined,
  };
}

/** Begins a turn. This closes the open card, unless the host began the turn. */
function begin(now: Activity, event: SessionEvent, begunBy: Activity["begunBy"]): Activity {
  const pastTurns = now.turn === null ? now.pastTurns : [...now.pastTurns, now.turn];
  return {
    ...enter(now, "working", event),
    turn: event.turn,
    pastTurns: pastTurns.filter((turn) => turn !== event.turn).slice(-REMEMBERED_TURNS),
    begunBy,
    queued: false,
    open: begunBy === "system" ? now.open : null,
  };
}

function onPrompt(now: Activity, event: SessionEvent & { kind: "prompt" }): Activity {
  const isSameTurn = event.turn !== null && event.turn === now.turn;
  if (event.by === "system") {
    return isSameTurn ? now : { ...begin(now, event, "system"), ended: false };
  }
  if (isSameTurn && event.hash === now.lastPrompt) return now;
  // Only a hook's report counts as proof that an answer has arrived.
  const counted = event.hash ? { ...now, prompts: now.prompts + 1, lastPrompt: event.hash } : now;
  if (!isSameTurn) return { ...begin(counted, event, "user"), ended: false };
  // The prompt that began this turn was reported after the turn's other events.
  if (now.begunBy === null) return { ...counted, begunBy: "user" };
  const typed = { ...counted, begunBy: "user", open: null, queued: event.queues === true } as const;
  return isRunning(now) ? typed : enter(typed, "working", event);
}

/** Whether the open card still needs the user, even if the agent replies again unprompted. */
function stillNeedsUser({ open, begunBy }: Activity): boolean {
  // An agent that a hook sent back within the user's turn may have done the action itself.
  return open?.wants === "answers" || (open?.wants === "action" && begunBy === "system");
}

function openReplyAfter(now: Activity, reply: ReplyRef | null): ReplyRef | null {
  const { open } = now;
  if (!open || !reply) return reply ?? open;
  const isLessUrgent = WANTS.indexOf(reply.wants) < WANTS.indexOf(open.wants);
  return stillNeedsUser(now) && isLessUrgent && open.id !== reply.id ? open : reply;
}

function matches(dialog: Dialog, pattern: Partial<Dialog>): boolean {
  return (["agent", "tool", "call"] as const)
    .every((field) => pattern[field] === undefined || pattern[field] === dialog[field]);
}

function onDialog(now: Activity, event: SessionEvent & { kind: "dialog" }): Activity {
  const { dialog, reporter = "", ts } = event;
  const { hostId, order } = dialog;
  if (now.ended || (hostId && now.dialogs.some((open) => open.hostId === hostId))) return now;
  const same = now.dialogs.find((open) =>
    matches(open, dialog) && !(hostId && open.hostId) && !open.reporters?.includes(reporter)
  );
  if (same) {
    const reporters = [...same.reporters ?? [], reporter];
    const merged = { ...same, reporters, ...hostId && { hostId, order } };
    return { ...now, dialogs: now.dialogs.map((open) => open === same ? merged : open) };
  }
  const running = dialog.agent === null && !isRunning(now) ? enter(now, "working", event) : now;
  // A dialog without a call or a host id cannot be queued, so a matching new dialog replaces it.
  const others = running.dialogs.filter((open) =>
    open.call || open.hostId || !matches(open, dialog)
  );
  const dialogs = [...others, { ...dialog, seq: now.seq, ts, reporters: [reporter] }];
  return { ...running, dialogs, background: running.background || dialog.agent !== null };
}

function onShown(now: Activity, { hostId }: Partial<Dialog>): Activity {
  const shown = hostId && now.dialogs.find((open) => open.hostId === hostId);
  if (!shown) return now;
  const order = Math.min(...now.dialogs.map(({ order = 0 }) => order)) - 1;
  return { ...now, dialogs: now.dialogs.map((open) => open === shown ? { ...open, order } : open) };
}

/** The dialogs that an answer closes: one if it names a call, otherwise all that match. */
function answeredDialogs(dialogs: OpenDialog[], answered: Partial<Dialog>): OpenDialog[] {
  const { hostId, call } = answered;
  const exact = hostId && dialogs.find((open) => open.hostId === hostId);
  if (exact) return [exact];
  // A dialog without a call or a host id cannot be identified, so any answer closes it.
  const unnamed = dialogs.filter((open) => !open.call && !open.hostId && !open.afterTurn);
  if (hostId && !call) return unnamed;
  const matching = dialogs.filter((open) => matches(open, answered) && !(hostId && open.hostId));
  return [...unnamed, ...call ? matching.slice(0, 1) : matching];
}

/** Ends the turn and every dialog, as closing the window does. An open card stays. */
function leaveWindow(now: Activity, event: SessionEvent): Activity {
  const state = now.state === "working" ? "interrupted" : "idle";
  const left = isRunning(now) ? enter(now, state, event) : now;
  const leftAtDialog = now.dialogs.length > 0 || now.leftAtDialog;
  return { ...left, leftAtDialog, dialogs: [], queued: false, background: false };
}

function apply(now: Activity, event: SessionEvent): Activity {
  switch (event.kind) {
    case "prompt":
      return onPrompt(now, event);
    case "stop": {
      const state = event.repairing ? "repairing" : now.queued ? "working" : "idle";
      const open = openReplyAfter(now, event.reply);
      const stopped = enter(now, state, event);
      const plan = { kind: "plan", tool: null, call: null, agent: null, afterTurn: true } as const;
      const offers = event.offersPlan ? [{ ...plan, seq: now.seq, ts: event.ts }] : [];
      return {
        ...stopped,
        dialogs: [...stopped.dialogs, ...offers],
        open,
        stopped: !event.repairing,
        background: event.background === true,
        expects: event.background ? "work" : event.expects,
      };
    }
    case "dialog":
      return onDialog(now, event);
    case "released": {
      const answered = answeredDialogs(now.dialogs, event.dialog);
      if (!answered.length) return now;
      return { ...now, dialogs: now.dialogs.filter((open) => !answered.includes(open)) };
    }
    case "shown":
      return onShown(now, event.dialog);
    case "continued":
      return isRunning(now) ? now : enter(now, "working", event);
    case "dequeued":
      if (!now.queued) return now;
      return { ...now.stopped ? enter(now, "idle", event) : now, queued: false };
    case "rewound":
      // The report of a rewind may come after the next prompt.
      if (isRunning(now)) return now;
      return { ...enter(now, "interrupted", event), open: null, rewound: { to: event.to } };
    case "interrupted":
      if (!isRunning(now)) return now;
      // Interrupting a repair request leaves the reply complete.
      return {
        ...enter(now, now.state === "repairing" ? "idle" : "interrupted", event),
        queued: false,
      };
    case "error":
      if (now.state === "error") return now;
      return { ...enter(now, "error", event), errorCause: event.cause, queued: false };
    case "ended":
      return { ...leaveWindow(now, event), ended: true };
    case "resumed":
      // `pastTurns` is cleared because a host may number its turns from the start again. A resume
      // restores everything in the transcript, even turns whose rewind was never written to it.
      return {
        ...leaveWindow(now, event),
        ended: false,
        pastTurns: [],
        rewound: now.rewound && {},
      };
  }
}

/** Whether an event belongs to the main agent's turn, rather than to a subagent or the window. */
function isMainTurnEvent(event: SessionEvent): boolean {
  if (event.kind === "dialog") return event.dialog.agent === null;
  return !["released", "shown", "ended", "resumed"].includes(event.kind);
}

/** A session's activity after one more event. A late or repeated event changes nothing. */
export function advance(before: Activity, event: SessionEvent): Activity {
  const turn = isMainTurnEvent(event) ? event.turn : null;
  if (turn !== null && before.pastTurns.includes(turn)) return before;
  const now = { ...before, seq: before.seq + 1 };
  const missedPrompt = turn !== null && turn !== now.turn && event.kind !== "prompt";
  const after = apply(missedPrompt ? begin(now, event, now.queued ? "user" : null) : now, event);
  return after === now ? before : after;
}
