import type { VNode } from "preact";
import { tornNotice } from "../../base/words.ts";
import type { Inbox } from "../../session/types.ts";
import { CopyLine } from "./copy.tsx";
import { SettingsButton } from "./settings.tsx";

/** What the page says before any agent has replied. */
export function Welcome({ inbox: { torn, off, notices } }: { inbox: Inbox }): VNode {
  return (
    <main class="welcome">
      <img src="icon.svg" alt="" />
      <h1 tabIndex={-1}>{off ? "Plain Speak is off" : "No sessions yet"}</h1>
      <p>
        {off
          ? "No replies will appear here until you switch on “Use Plain Speak” in Settings."
          : "Start an agent and send it a message. Its reply will appear here, with what it needs from you."}
      </p>
      {notices.map((notice) => <p key={notice} class="notice">{notice}</p>)}
      <p class="aside">To see some samples first, run this in a terminal:</p>
      <CopyLine text="plain-speak demo" what="command" />
      <p class="aside">If an agent has replied and nothing appears, run this to find out why:</p>
      <CopyLine text="plain-speak doctor" what="command" />
      {torn > 0 && <p class="notice">{tornNotice(torn)}</p>}
      <SettingsButton />
    </main>
  );
}
