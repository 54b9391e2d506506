/** What the agent is told when its user denies a step or sends a plan back. `words` may be empty. */
export function denialMessage(kind: "permission" | "plan", words: string): string {
  const refusal = kind === "plan"
    ? "The user has not approved this plan."
    : "The user denied this step.";
  return words ? `${refusal} They said:\n${words}` : `${refusal} Ask them how to continue.`;
}
