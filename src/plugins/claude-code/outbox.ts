// Takes answers from the outbox and submits them as the user's words. Claude Code would hold one
// behind whatever it is doing and run it afterwards, so it is given one only while it is idle.

import { dataDir } from "../../config/paths.ts";
import type { DeliveryFailure, DeliveryOutcome } from "../../hosts/delivery.ts";
import {
  bellPath,
  isExpired,
  type Letter,
  type Mailbox,
  mailboxOf,
} from "../../hosts/shared/outbox/letter.ts";
import type { Engine } from "./api.ts";
import { hearBell } from "./bell.ts";
import { readEnv } from "./launcher.ts";
import { isRewound } from "./rewind.ts";
import { readSettings } from "./settings.ts";

/** How often the outbox is looked at: with a bell, only to notice another conversation. */
const POLL_MS = { withBell: 15_000, without: 400 };
/** How long the next conversation takes to replace one that has ended. */
const SWITCH_MS = 1000;
/** A new conversation has no card to answer, so Claude Code is left to finish starting. */
const START_MS = 2000;
const AT_WORK = ["pending", "running", "waiting"];

/** A conversation, as far as it has been seen since it was opened. */
interface Conversation {
  session: string;
  mailbox: Mailbox;
  /** The prompt that began its latest turn. Claude Code's own id also changes with a `/command`. */
  prompt?: string;
}

/** The name of this window's bell, once it is watching. */
let bell: string | undefined;
let conversation: Conversation | undefined;
let isTurnRunning = false;
/** Prompts that have been entered, but have not begun their turn. */
let entering = 0;
/** The answer that Claude Code has been handed, but has not begun a turn with. */
let handed:
  | (Pick<Letter, "text" | "at"> & { after?: string; dropped?: DeliveryFailure })
  | undefined;

/** After an uninstall has deleted our folder, this must not bring it back. */
async function markListening($: Engine, { listening }: Mailbox): Promise<void> {
  if (await $.fs.exists(dataDir(await readEnv($)))) await $.fs.write(listening, bell ?? "");
}

/** The conversation on screen, which `/clear` and `/resume` replace. */
async function currentConversation($: Engine): Promise<Conversation> {
  const session = await $.session.id();
  if (conversation?.session === session) return conversation;
  const mailbox = mailboxOf(await readEnv($), { host: "claude-code", session });
  await markListening($, mailbox);
  if (conversation?.session !== session) conversation = { session, mailbox };
  return conversation;
}

async function hindranceTo(
  $: Engine,
  letter: Letter,
  to: Conversation,
): Promise<DeliveryFailure | null> {
  if (!(await readSettings($))?.answering) return "switched-off";
  const [{ state }, agents, rewound, session] = await Promise.all([
    $.session.info(),
    $.agent.list(),
    isRewound($),
    $.session.id(),
  ]);
  if (session !== to.session) return "closed";
  if (state?.status === "waiting") return "dialog";
  if ((to.prompt && to.prompt !== letter.turn) || rewound) return "moved-on";
  // An agent in the background counts as busy too, but holds no prompt up.
  const isBusy = state?.status === "busy" && !agents.some(({ status }) => AT_WORK.includes(status));
  if (isBusy || isTurnRunning || entering || handed) return "busy";
  return isExpired(letter, Date.now()) ? "not-taken" : null;
}

/** Submits an answer that was given `at` some time. If it is held up, {@linkcode whyDrop} drops it. */
export async function handOver(
  $: Engine,
  { text, at, consent }: Pick<Letter, "text" | "at"> & { consent?: string },
): Promise<DeliveryOutcome> {
  const own: typeof handed = handed = { text, at, after: conversation?.prompt };
  try {
    const { drop } = await $.prompt.submit({ text, asUser: true, consent });
    return own.dropped ?? (drop === undefined ? "sent" : "host-error");
  } finally {
    handed = undefined;
  }
}

async function takeLetter($: Engine): Promise<void> {
  const to = await currentConversation($);
  const { mailbox } = to;
  if (!await $.fs.exists(mailbox.letter)) return;
  // This fails if the sender has just withdrawn it.
  await $.fs.rename(mailbox.letter, mailbox.taken);
  const letter: Letter = JSON.parse(await $.fs.read(mailbox.taken));
  await $.fs.remove(mailbox.taken);
  const receipt = await hindranceTo($, letter, to)
    .then((hindrance) => hindrance ?? handOver($, { text: letter.text, at: letter.at }))
    .catch(() => "host-error");
  await $.fs.write(mailbox.reply, JSON.stringify({ id: letter.id, receipt }));
}

/** Begins to look for answers. Rejects on a version that lacks the calls which that needs. */
export async function watchOutbox($: Engine): Promise<void> {
  await $.session.info();
  if (bell) return;
  bell = Math.random().toString(36).slice(2);
  if (await $.session.turns() === 0) await $.clock.sleep(START_MS);
  const look = (): Promise<void> => takeLetter($).catch(() => {});
  $.clock.every(POLL_MS.withBell, look);
  await look();
  await hearBell($, bellPath(await readEnv($), bell), look).catch(() => {});
  $.clock.every(POLL_MS.without, look);
}

/** Stops listening for the conversation that has ended, and looks for the next. */
export async function leaveConversation($: Engine): Promise<void> {
  const ended = conversation;
  if (!ended) return;
  conversation = undefined;
  $.clock.sleep(SWITCH_MS).then(() => takeLetter($)).catch(() => {});
  await $.fs.remove(ended.mailbox.listening);
}

/** Notes that the main agent's turn has begun or ended. */
export async function noteTurn($: Engine, isRunning: boolean): Promise<void> {
  isTurnRunning = isRunning;
  if (!bell) return;
  const current = await currentConversation($);
  if (isRunning) current.prompt = (await $.session.info()).promptId;
  else await markListening($, current.mailbox);
}

/** Keeps answers out while someone else's prompt is on its way in. */
export function whileEntering<T>(entered: Promise<T>): Promise<T> {
  entering++;
  return entered.finally(() => entering--);
}

/** Why a prompt that is about to reach the model must not, if it is our answer and was held up. */
export function whyDrop(prompt: string): string | null {
  if (handed?.text !== prompt) return null;
  if (handed.after !== conversation?.prompt) handed.dropped = "moved-on";
  else if (isExpired(handed, Date.now())) handed.dropped = "not-taken";
  return handed.dropped ? "Your answer to the card came too late, and was withdrawn." : null;
}
