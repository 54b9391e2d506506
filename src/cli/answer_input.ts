// Reads the arguments of `plain-speak answer`, and turns them into input for one request.

import { approvalOf, composeAnswer, MAX_ANSWER, unanswered } from "../answer/compose.ts";
import { parseAnswer } from "../answer/parse.ts";
import type { Refusal } from "../answer/refusal.ts";
import { MisfitError, responseTo, type UserInput } from "../answer/response.ts";
import type { Question } from "../card/types.ts";
import type { Request, Row } from "../session/types.ts";
import { type Args, UsageError } from "./command.ts";
import { readStdin } from "./stdin.ts";

const TOO_LONG = `An answer can have ${MAX_ANSWER} characters; put the rest in a file`;

/** The answer as it was given on the command line. */
export interface Typed extends Pick<UserInput, "decision"> {
  args: string[];
  /** From `--text` or stdin. */
  text: string;
  withAction: boolean;
}

/** An answer that is ready to send. */
export interface Composed {
  input: UserInput;
  /** The answer in words, for the user to read. */
  shown: string;
  unanswered: Question[];
  /** Set if this kind of answer cannot go to this kind of request. */
  refusal: Refusal | null;
}

/** The request that an answer is for. `request` is missing if no open request has the id `card`. */
interface Target {
  row: Row;
  card: string | null;
  request?: Request;
}

/** Checks the arguments that make up the answer, and reads stdin if one of them is `-`. */
export async function readTyped({ flags, positionals }: Args): Promise<Typed> {
  const args = positionals.slice(1).filter((argument) =>
    argument !== "-" || positionals.length > 2
  );
  const isPiped = flags.text === "-" || (args.length < positionals.length - 1 && !flags.text);
  const text =
    (isPiped
      ? await readStdin({ bytes: 4 * MAX_ANSWER, message: TOO_LONG })
      : String(flags.text ?? "")).trim();
  const withAction = flags.action === true;
  const decision = flags.allow ? "allow" : flags.deny ? "deny" : undefined;
  if (flags.allow && (flags.deny || withAction || args.length || text)) {
    throw new UsageError("--allow takes no words and no other answer");
  }
  if (flags.deny && (withAction || args.length)) {
    throw new UsageError(`Give your reason with --text, as in: --deny --text "Use a copy"`);
  }
  if (!decision && !withAction && ![...args, text].join("").trim()) {
    throw new UsageError(`Give the answer after the session, as in: answer shop 1B "2: tomorrow"`);
  }
  return { args, text, withAction, decision };
}

function composeDecision(request: Request | undefined, { decision, text }: Typed): Composed {
  const [yes, no] = request?.kind === "plan" ? ["Approve", "Send back"] : ["Allow once", "Deny"];
  const shown = decision === "allow" ? yes : text ? `${no}: ${text}` : no;
  return { input: { decision, text }, shown, unanswered: [], refusal: null };
}

function composeWords({ row, card, request }: Target, typed: Typed): Composed {
  const nothing = { input: { text: "" }, shown: "", unanswered: [] };
  const openCard = row.openCard?.id === card ? row.openCard : null;
  // An answer to a request that is gone has no words, and is sure to be refused.
  if (!openCard && !request?.hasContent) return { ...nothing, refusal: null };
  const questions = openCard?.card?.questions ?? request?.questions ?? [];
  if (request?.dialog && (!questions.length || typed.withAction)) {
    return { ...nothing, refusal: request.kind === "question" ? "in-window" : "dialog" };
  }
  const approval = typed.withAction ? approvalOf(openCard?.card?.action ?? null) : "";
  if (approval === null) throw new UsageError("There is no action for the agent to carry out");
  const draft = parseAnswer(questions, typed.args);
  draft.words = [approval, draft.words, typed.text].filter(Boolean).join("\n\n");
  const shown = composeAnswer(questions, draft);
  if (!shown) throw new UsageError("That answer is empty");
  const composed = { shown, unanswered: unanswered(questions, draft), refusal: null };
  if (!request?.dialog) return { ...composed, input: { text: shown } };
  if (!Object.keys(draft.choices).length) return { ...nothing, refusal: "dialog" };
  const input = { choices: draft.choices, text: draft.words };
  responseTo(request, input);
  return { ...composed, input };
}

/** The answer that the arguments make to a request. Throws if they name what it does not offer. */
export function compose(target: Target, typed: Typed): Composed {
  try {
    const composed = typed.decision
      ? composeDecision(target.request, typed)
      : composeWords(target, typed);
    if (composed.shown.length > MAX_ANSWER) throw new UsageError(TOO_LONG);
    return composed;
  } catch (error) {
    if (!(error instanceof MisfitError)) throw error;
    const hint = target.request?.dialog ? "" : ". To send words just as they are, use --text";
    throw new UsageError(`${error.message}${hint}`);
  }
}
