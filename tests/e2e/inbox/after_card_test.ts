// On the real CLIs, what an agent says after its card, or beside it, reaches the inbox.

import { startAgent } from "../harness/mod.ts";
import { carded } from "../../viewer/seed.ts";
import { asking, missing, replied, rowsAre, telling } from "./rows.ts";

const CRASH = "The deploy crashed and rolled back.";

for (const host of ["claude-code", "codex"]) {
  Deno.test(`${host}: a card does not hide a later failure or a question`, async () => {
    await using agent = startAgent(host);
    const { model } = agent;
    await agent.setup();
    const screen = await agent.open();

    model.queue({ text: telling("It is deployed", "Archive"), shell: "true" }, CRASH);
    await screen.ask("Deploy it");
    await rowsAre(agent, { ...replied(CRASH), action: null });

    model.queue(carded("Shall I delete the backups?", { tldr: "It is tidy", action: "Archive" }));
    await screen.ask("Tidy up");
    await rowsAre(agent, replied("It is tidy"));

    using _missed = missing(agent, "stop");
    model.queue({ text: asking("Which way?"), shell: "true" }, "Notes saved.");
    await screen.ask("Look into it");
    await rowsAre(agent, replied("Which way?"));
  });
}
