// Recognises a short English reply that only says that the agent is waiting or idle. Such a reply
// needs no repair request. Every clause must match a known pattern; a miss costs one request.

import { hasQuestionMark } from "./inline.ts";

const MAX_SIGNAL_CHARS = 300;

const SENTENCE_END = /[.!;:…]+(?:\s+|$)|\n+|\s*[–—]\s*|\s-\s/;
const CLAUSE_END =
  /,? (?:and|but|so|then) (?=(?:i|it|there|will|you|no\w*)\b)|, (?:but|so) | because /;

/** Phrases that say the agent is waiting, working in the background, or idle. */
const SIGNALS = [
  /\bwaiting(?= (?:for|on|until|to|while|here|now|patiently|in)\b|,|$)/,
  /\b(?:will|'ll|to|me) (?:just |now )?(?:wait|stand by|hold)\b/,
  /\b(?:awaiting|standing by|(?:staying|remaining|am|'m) idle)|^holding|^idle/,
  /\b(?:in the background|in progress|under ?way|still (?:\w+ing|at work))\b/,
  /\b(?:not|\w+n't) (?:finished|done|completed?|back|ready) yet\b/,
  /^(?:i am |i'm )?(?:now )?(?:working on (?:it|that|this)|monitoring|watching)\b/,
  /\b(?:build|test|suite|job|task|agent|check|ci|deploy)\w* (?:is|are) (?:\w+ )?running(?: now)?$/,
  /\bnothing (?:\w+ ){0,4}(?:to (?:do|report|add|act on)|needed|required|pending|changed)\b/,
  /\bnothing (?:new|else|further|more)\b/,
  /^(?:there (?:is|are) |there's |i have )?no (?:new|further|more|other|action|update|news|reply)/,
];

/** Promises and pleasantries, which may accompany a signal. */
const FILLERS = [
  /(?:'ll|\bwill) (?:\w+ ){0,2}(?:report|let you know|update|check|get|come back|be|notify|tell)\b/,
  /(?:'ll|\bwill) (?:\w+ ){0,2}(?:share|follow up|continue|resume|carry on|pick|keep|proceed)\b/,
  /^(?:ok(?:ay)?|understood|noted|got it|sure|(?:all )?right|thanks|hang tight|one moment)$/,
  /^(?:it|this|that) (?:should|may|might|can|will|usually) (?:\w+ )?(?:takes?|be done|finish)\b/,
  /^(?:just )?let me know (?:if|when)\b/,
];

const NEWS = [
  /\b(?:fail(?:ed|s|ing|ures?)|errors?|broken?|bugs?|crash\w*|found|fixed|lost|deleted)\b/,
  /\b(?:corrupt\w*|blocked|stuck|cannot|can't|please|now runs?|you (?:need|must|should|have to))\b/,
];
const PAST_ACTION =
  /(?:^|\bi(?:'ve| have)? (?:also |just )?|, | and )(?:[a-z]{2,}ed|wrote|made|built|sent|ran)\b/;
/** Words ending in -ed that report no result. */
const NO_NEWS = /\b(?:need|proceed|started|launched|kicked|queued|noted|expected)\b/g;

function fits(patterns: readonly RegExp[], clause: string): boolean {
  return patterns.some((pattern) => pattern.test(clause));
}

function isQuiet(clause: string): boolean {
  const isNews = fits(NEWS, clause) || PAST_ACTION.test(clause.replace(NO_NEWS, "-"));
  return !isNews && (fits(SIGNALS, clause) || fits(FILLERS, clause));
}

/** Whether a reply only says that it is waiting, working in the background, or has nothing to do. */
export function isTerminalSignal(reply: string): boolean {
  const text = reply.trim();
  if (text.length >= MAX_SIGNAL_CHARS || hasQuestionMark(text)) return false;
  const clauses = text.toLowerCase().replaceAll("’", "'").replace(/[*_`]/g, "").split(SENTENCE_END)
    .flatMap((sentence) => sentence.split(CLAUSE_END))
    .map((clause) => clause.trim()).filter(Boolean);
  return clauses.some((clause) => fits(SIGNALS, clause)) && clauses.every(isQuiet);
}
