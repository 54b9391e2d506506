// An afterword is text that the agent adds after its reply, such as a correction. Viewers show it,
// unless it only introduces the card.

// A sentence is a lead-in only if it has no other words than these. Hiding a correction would cost
// far more than showing a pleasantry.
const LEAD_IN_WORDS = new Set(
  `here here's it is are the my your a this that you go i i've i'll have let me card summary plain
  speak english plain-speak plain-english status missing requested updated corrected revised
  complete full final asked as for to of with and its now again below follows above previous last
  reply response message turn question questions option options section sections add added adding
  include included attached forgot missed sure ok okay right you're course certainly understood got
  sorry apologies about omission oversight thanks reminder aquí está tienes la tarjeta voici carte
  hier ist die karte ecco scheda aqui o cartão вот карточка`.split(/\s+/),
);

function isLeadIn(sentence: string): boolean {
  const words = sentence.toLowerCase().replaceAll("’", "'").split(/[\s.,:;!*_`()–—]+|\s-+\s/);
  // "I forgot the last section" says something, although it has only lead-in words.
  const isNews = /\b(?:forgot|missed|missing|updated|corrected|revised|added)\b/i.test(sentence) &&
    !/\b(?:card|summary|here)\b/i.test(sentence);
  return !isNews && words.every((word) => /^-*$/.test(word) || LEAD_IN_WORDS.has(word));
}

/** The part of a repair reply that the user must see, or `""` if it only introduces the card. */
export function afterword(repairReply: string): string {
  const sentences = repairReply.split(/(?<=[.!?:]\s|\n)/);
  const end = sentences.findLastIndex((sentence) => !isLeadIn(sentence)) + 1;
  if (end === 0) return "";
  // Only a last "Here is the card:" is removed. Any other sentence may give context.
  const pointsAtCard = /\bcard\b/i.test(sentences.slice(end).join(""));
  return (pointsAtCard ? sentences.slice(0, end).join("") : repairReply).trim();
}
