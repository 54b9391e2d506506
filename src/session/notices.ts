import { MISSED_TURNS, unreadableHosts } from "../store/missed_replies.ts";
import { hostName } from "../transcript/model.ts";

/** What the user should know about the inbox as a whole, one line each. */
export function inboxNotices(root: string, now: number): string[] {
  return unreadableHosts(root, now).map((host) =>
    `The last ${MISSED_TURNS} replies from ${hostName(host)} could not be read. ` +
    "Run: plain-speak doctor"
  );
}
