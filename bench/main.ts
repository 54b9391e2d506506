// deno task bench [hooks | card | answer | alerts | viewer | scale | module | check [FOLDER of Claude Code transcripts]]

const [name = "hooks", folder] = Deno.args;

if (name === "hooks") await (await import("./hooks.ts")).benchHooks();
else if (name === "card") (await import("./card.ts")).benchCard();
else if (name === "viewer") await (await import("./viewer.ts")).benchViewer();
else if (name === "check") await (await import("./check.ts")).benchCheck(folder);
else if (name === "scale") await (await import("./scale.ts")).benchScale();
else if (name === "module") await (await import("./module.ts")).benchModule();
else if (name === "answer") await (await import("./answer.ts")).benchAnswer();
else if (name === "alerts") await (await import("./alerts.ts")).benchAlerts();
else {
  console.error(
    `No benchmark "${name}"; choose hooks, card, answer, alerts, viewer, scale, module or check.`,
  );
  Deno.exit(2);
}
