// A morning's work across several agents.

import { addReply, addSession, bash, carded, setActivity } from "../../viewer/seed.ts";

export const SHOP_REPLY = `Sessions expired early because the two servers' clocks disagreed.

| Server | Clock drift | Logouts a day |
| --- | ---: | ---: |
| Checkout | +94 s | 212 |
| Sign-in | 0 s | 3 |

The fix is on \`fix/logout\` and **all checks pass**.`;

export const SHOP_TITLE = "Set out to stop customers being logged out at checkout";

const SHOP = carded(SHOP_REPLY, {
  latest: SHOP_TITLE,
  tldr: "Fixed the surprise logouts; publishing awaits your go-ahead",
  action: "Answer questions",
  response: "- Sign-ins expired early because two clocks disagreed.\n" +
    "- I tried a full purchase on [the preview](https://preview.example.com), and it held.",
  questions: "1. Publish the fix to the live shop?\n   - A. Yes (recommended)\n   - B. Not yet\n" +
    "2. Email the customers who lost their baskets?\n   - A. Yes, with a voucher\n   - B. No",
});

export function addShop(home) {
  const first = carded("I can reproduce it: the session cookie is rejected after a minute.", {
    latest: "Set out to find why customers are logged out",
    tldr: "Reproduced the logouts; the cause is not known yet",
    response: "- It happens about a minute into checkout.",
  });
  const steps = [
    "I'll compare the clocks first.",
    bash("date -u && ssh checkout date -u", "10:00:00\n10:01:34"),
    bash(`npm test -- ${"--grep checkout ".repeat(14)}--bail`, "41 passing"),
    SHOP,
  ];
  return addSession(home, {
    session: "4f9c2e1a",
    cwd: "/srv/web-shop",
    turns: [
      { prompt: "Can you reproduce the logouts?", steps: [first], minutes: 40 },
      {
        prompt: "Customers keep getting logged out at checkout. Please fix it.",
        steps,
        minutes: 4,
      },
    ],
  });
}

export async function addMorning(home) {
  await addShop(home);
  setActivity(home, { session: "invoices", state: "permission", minutes: 1 });
  await addReply(home, {
    host: "codex",
    session: "newsletter",
    minutes: 12,
    text: carded("The draft is in the shared folder.", {
      tldr: "The March issue is drafted and ready to read",
      action: "Review the doc",
    }),
  });
  await addReply(home, {
    host: "gemini",
    session: "help-center",
    minutes: 75,
    text: carded("Search now ignores accents.", {
      tldr: "Search missed words with accents; it finds them now",
      action: "Understand then archive",
    }),
  });
  await addReply(home, {
    session: "typo",
    minutes: 200,
    text: carded("Fixed.", { tldr: "Corrected the typo in the footer", action: "Archive" }),
  });
  setActivity(home, { host: "opencode", session: "mobile-app", state: "working", minutes: 3 });
}

/** Everything that a reply could do to a page, in every place that a reply reaches. */
export function addHostile(home) {
  const token = "x".repeat(5000);
  const nasty = "<img src=x onerror=alert(1)> [go](javascript:alert(1)) \x1b[31mred \u202eevil";
  const body = [
    "<script>alert(1)</script>",
    nasty,
    "![cat](http://127.0.0.1:9/cat.png)",
    "مرحبا بالعالم، هذا نص من اليمين إلى اليسار.",
    `| a | b |\n|-|-|\n| =1+1 | ${token} |`,
    `# ${token}`,
    `\`\`\`\n${token}\n\`\`\``,
  ].join("\n\n");
  const line = `${nasty} ${token}`;
  const questions = `1. ${line}?\n   - A. ${line} (recommended)\n   - B. No`;
  const text = carded(body, { latest: line, tldr: line, action: line, response: line, questions });
  const turns = [{ prompt: line, steps: [bash(line, line), text] }];
  return addSession(home, { session: "hostile", cwd: `/srv/<b>${"y".repeat(200)}`, turns });
}
