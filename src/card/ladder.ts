/** The actions a card may recommend, most urgent first. */
export const LADDER = [
  { id: "unblock", label: "Unblock the agent", emoji: "🆘" },
  { id: "view-original", label: "View original", emoji: "👀" },
  { id: "answer-questions", label: "Answer questions", emoji: "❓" },
  { id: "make-decision", label: "Make a decision", emoji: "⚖️" },
  { id: "review-doc", label: "Review the doc", emoji: "📖" },
  { id: "commit", label: "Commit locally", emoji: "💾" },
  { id: "merge", label: "Merge to local master", emoji: "🔀" },
  { id: "push", label: "Push to remote", emoji: "🚀" },
  { id: "update-docs", label: "Update documentation", emoji: "📝" },
  { id: "understand-archive", label: "Understand then archive", emoji: "🧐" },
  { id: "archive", label: "Archive", emoji: "📦" },
  { id: "wait", label: "Wait", emoji: "⏳" },
] as const;

/** The id of a standard action. */
export type RungId = typeof LADDER[number]["id"];

/** The emoji shown beside an action, or `""` for a custom one. */
export function actionEmoji(id: string): string {
  return LADDER.find((action) => action.id === id)?.emoji ?? "";
}

/** Whether an action claims that the whole conversation is over. */
export function isArchiveAction(id: string | undefined): boolean {
  return id === "archive" || id === "understand-archive";
}
