import { unlessMissing } from "../../base/files.ts";
import type { Env } from "../../config/paths.ts";
import { contextOf, type HostEvent, type Verdict } from "../../turn/event.ts";
import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import type { Adapter, HookCall, TurnNotes } from "../adapter.ts";
import { baseOf } from "../shared/hook/dialect.ts";
import { hostProcess } from "../shared/hook/host_process.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { hermesDir } from "./folder.ts";
import { isSelfReview, originOf } from "./prompt.ts";
import { finalStop, verifyStop } from "./stop.ts";

const SCRIPTED = ["api_server", "batch", "cron", "curator", "msgraph_webhook", "webhook"];
// deno-fmt-ignore
const READ_BY_A_PERSON = [
  "acp", "bluebubbles", "desktop", "dingtalk", "discord", "email", "feishu", "google_chat", "irc",
  "line", "matrix", "mattermost", "qqbot", "signal", "slack", "sms", "teams", "telegram", "tui",
  "wecom", "weixin", "whatsapp", "whatsapp_cloud", "yuanbao",
];
const QUERY_FLAG = /^(-q|-z|--query|--query-file|--oneshot)(=|$)/;

function isAttended(platform: string, env: Env): boolean | null {
  if (SCRIPTED.includes(platform) || env.get("HERMES_SINGLE_QUERY_SESSION") === "1") return false;
  if (READ_BY_A_PERSON.includes(platform)) return true;
  if (platform !== "cli") return null;
  const { args, terminal } = hostProcess(env);
  return args.some((arg) => QUERY_FLAG.test(arg)) ? false : terminal;
}

/** Whether the terminal draws a reply as it is written, which it does unless told not to. */
function isStreaming(env: Env): boolean {
  const config = unlessMissing(() => Deno.readTextFileSync(`${hermesDir(env)}/config.yaml`), "");
  // This avoids loading a YAML parser. A false match only causes a reply to be shown twice.
  return !/^[^#\n]*\bstreaming["']?:\s*["']?(false|no|off)\b/im.test(config);
}

/** A message is a list of parts when it has an image. */
function textIn(content: unknown): string {
  return textOf(content) ?? objectsOf(content).flatMap(({ text }) => textOf(text) ?? []).join("\n");
}

/** A compression may drop the directive. A copy of it in a tool's result does not count. */
function hasDirective({ conversation_history: history }: Payload): boolean | undefined {
  if (!Array.isArray(history)) return undefined;
  return objectsOf(history).some(({ role, content, api_content: sent }) =>
    role === "user" && textIn(sent ?? content).includes(DIRECTIVE_OPENING)
  );
}

async function toEvent({ payload, env }: HookCall, notes: TurnNotes): Promise<HostEvent | null> {
  const extra = objectOf(payload.extra);
  const platform = textOf(extra.platform) ?? "cli";
  const attended = isAttended(platform, env);
  // Turns are counted, since `pre_verify` has no turn id.
  const base = baseOf(payload, { host: "hermes", attended, model: textOf(extra.model) });
  const text = textIn(extra.user_message);
  if (!base || platform === "subagent" || isSelfReview(text)) return null;
  switch (payload.hook_event_name) {
    case "pre_llm_call": {
      notes.drop(base);
      return {
        ...base,
        kind: "prompt",
        text,
        origin: originOf(text),
        hasDirective: hasDirective(extra),
      };
    }
    case "pre_verify": {
      // Except in a streaming terminal, only the turn's last message is delivered.
      const isDrawn = platform === "cli" && attended === true && isStreaming(env);
      const stop = await verifyStop(base, extra, notes);
      return stop && { ...stop, keepsLastMessageOnly: !isDrawn };
    }
    case "post_llm_call":
      return finalStop(base, extra, notes);
    default:
      return null;
  }
}

function toOutput(verdict: Verdict): object | null {
  if (verdict.ask) return { action: "continue", message: verdict.ask };
  const context = contextOf(verdict);
  return context ? { context } : null;
}

export const adapter: Adapter = {
  traits: { directiveAt: "prompt", onResume: "keeps", reminder: true },
  toEvent,
  toOutput,
};
