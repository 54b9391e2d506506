/** One turn of the demo: what the user asks, and each message that the agent ends on. */
export interface Scene {
  session: string;
  project: string;
  prompt: string;
  /** The second, if any, is sent only when the hook asks for a repair. */
  replies: string[];
}

/** The demo's conversation. The agent's words are scripted, and they pass through the real hooks. */
export const SCENES: readonly Scene[] = [
  {
    session: "demo-shop",
    project: "shop",
    prompt: "Customers keep getting logged out during checkout. Can you fix it?",
    replies: [
      `Session expiry compared the server's clock with the database's, which runs four minutes \
ahead. Both now use the server's.

You can try the fix at https://preview.example.com/checkout

OK to push \`fix/logout\` to master?

[[PLAIN_SPEAK]]
## Latest
Stop customers being logged out at checkout
## TLDR
Fixed the surprise logouts; publishing awaits your go-ahead
## Recommended Action
Answer questions
## Response
- Sign-ins ended early because two clocks disagreed.
- All 48 tests passed.
## Questions
1. Approve pushing \`fix/logout\` to master?
   - A. Yes (recommended)
   - B. No`,
    ],
  },
  {
    session: "demo-newsletter",
    project: "newsletter",
    prompt: "Why did Tuesday's newsletter go out twice?",
    replies: [
      `The job timed out after the provider had accepted the batch, and the retry sent it again. \
Each send now carries an idempotency key, so a retry is ignored.`,
      `[[PLAIN_SPEAK]]
## Latest
Asked why readers got Tuesday's newsletter twice
## TLDR
Found the cause and made double sends impossible
## Recommended Action
Understand then archive
## Response
- A slow send was mistaken for a failed one and repeated.
- I made repeats harmless.`,
    ],
  },
  {
    session: "demo-bookings",
    project: "bookings",
    prompt: "Publish the new booking page.",
    replies: [
      `The deploy is refused with 401: the hosting login has expired, and I cannot renew it.

[[PLAIN_SPEAK]]
## Latest
Wanted the new booking page published today
## TLDR
The page is ready, but publishing needs your sign-in
## Recommended Action
Unblock the agent — sign in to the hosting dashboard
## Response
- The saved sign-in has expired. I will publish as soon as you renew it.`,
    ],
  },
];
