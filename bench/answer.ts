// Times an answer from the click to the model's request, and what listening costs an idle session.

/** Runs on the real CLIs, through the runner that gives them a throwaway home and no network. */
export async function benchAnswer(): Promise<void> {
  const args = ["task", "test", "tests/e2e/answer/bench.ts"];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  Deno.exitCode = code;
}
