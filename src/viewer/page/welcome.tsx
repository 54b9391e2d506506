import type { VNode } from "preact";
import { tornNotice } from "../../base/words.ts";
import { CopyLine } from "./copy.tsx";
import { SettingsButton } from "./settings.tsx";

/** What the page says before any agent has replied. */
export function Welcome({ torn }: { torn: number }): VNode {
  return (
    <main class="welcome">
      <img src="icon.svg" alt="" />
      <h1>No sessions yet</h1>
      <p>
        Start an agent and send it a message. Its reply shows up here by itself, with what it needs
        from you.
      </p>
      <p class="aside">To see some samples first, run this in a terminal:</p>
      <CopyLine text="plain-speak demo" what="command" />
      <p class="aside">If an agent has replied and nothing shows, this finds out why:</p>
      <CopyLine text="plain-speak doctor" what="command" />
      {torn > 0 && <p class="notice">{tornNotice(torn)}</p>}
      <SettingsButton />
    </main>
  );
}
