// The editor for a host whose hooks are JSON.

import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { commandsFor, type HookHost, isOurCommand } from "./command.ts";
import type { Scope, SettingsEditor } from "../../registration.ts";
import {
  appendItem,
  type JsonDialect,
  member,
  parseObject,
  removeValue,
  replaceValue,
} from "../../../base/json_text.ts";

/** One entry of ours. */
export interface JsonHook {
  handler: Record<string, unknown>;
  /** Limits a nested entry to some tools or sources. */
  matcher?: string;
}

/** How a host lays out `{ "hooks": { EVENT: [...] } }`. */
interface JsonHooksFormat extends JsonDialect {
  /** Whether handlers sit in groups, `{ "hooks": [handler] }`, or directly in the event's list. */
  nested: boolean;
  /** What a new file holds before our entries go in. */
  blank?: Record<string, unknown>;
  /** Our entries, by the host's name for the event. */
  entries(scope: Scope): Record<string, JsonHook>;
}

/** Builds a host's entries. `events` gives the launcher's name for each of the host's events. */
export function entriesOf(
  host: HookHost,
  events: Record<string, string> | ((scope: Scope) => Record<string, string>),
  handler: (command: string, event: string, scope: Scope) => JsonHook["handler"],
): JsonHooksFormat["entries"] {
  return (scope) =>
    Object.fromEntries(
      commandsFor(host, typeof events === "function" ? events(scope) : events, scope)
        .map(({ event, command }) => [event, { handler: handler(command, event, scope) }]),
    );
}

function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? node.children! : [];
}

function findOurs(text: string, format: JsonHooksFormat): { event: string; node: Node }[] {
  const hooks = member(parseObject(text, format), "hooks");
  return (hooks?.type === "object" ? hooks.children! : []).flatMap((property) => {
    const [key, list] = property.children!;
    const handlers = format.nested
      ? itemsOf(list).flatMap((group) => itemsOf(member(group, "hooks")))
      : itemsOf(list);
    return handlers
      .filter((node) =>
        node.type === "object" && Object.values(getNodeValue(node)).some(isOurCommand)
      )
      .map((node) => ({ event: key!.value as string, node }));
  });
}

/** Removes a handler, and with it each container that held nothing else. */
function removeHandler(text: string, handler: Node, nested: boolean): string {
  let node = handler;
  for (let isHandler = true;; isHandler = false) {
    const container = node.parent!.type === "property" ? node.parent!.parent! : node.parent!;
    if (!container.parent || container.children!.length > 1) break;
    const outer = nested && isHandler ? container.parent.parent! : container;
    const rest = text.slice(outer.offset, node.offset) +
      text.slice(node.offset + node.length, outer.offset + outer.length);
    if (/\/[/*]/.test(rest)) break;
    node = outer;
  }
  return removeValue(text, node);
}

function addEntry(
  text: string,
  format: JsonHooksFormat,
  [event, hook]: [string, JsonHook],
): string {
  const root = parseObject(text, format);
  const hooks = member(root, "hooks");
  const list = member(hooks, event);
  const item = format.nested ? { matcher: hook.matcher, hooks: [hook.handler] } : hook.handler;
  if (!hooks) return appendItem(text, root, { key: "hooks", value: { [event]: [item] } });
  if (hooks.type !== "object") throw new Error('"hooks" is not an object');
  if (!list) return appendItem(text, hooks, { key: event, value: [item] });
  if (list.type !== "array") throw new Error(`"hooks.${event}" is not a list`);
  return appendItem(text, list, { value: item });
}

/** Removes our handlers one at a time, since each edit moves the offsets after it. */
function keepOnly(text: string, format: JsonHooksFormat, events: string[]): string {
  for (;;) {
    const spare = findOurs(text, format).find(({ event }, index, all) =>
      !events.includes(event) || all.findIndex((other) => other.event === event) < index
    );
    if (!spare) return text;
    text = removeHandler(text, spare.node, format.nested);
  }
}

function isBlank(text: string): boolean {
  return text.trim() === "";
}

/** Makes the editor. New entries go last, and existing ones keep their position. */
export function jsonHooksEditor(format: JsonHooksFormat): SettingsEditor {
  return {
    add(original, scope) {
      const entries = format.entries(scope);
      let text = isBlank(original) ? `${JSON.stringify(format.blank ?? {}, null, 2)}\n` : original;
      text = keepOnly(text, format, Object.keys(entries));
      for (const [event, hook] of Object.entries(entries)) {
        const node = findOurs(text, format).find((ours) => ours.event === event)?.node;
        if (!node) text = addEntry(text, format, [event, hook]);
        else if (!isDeepStrictEqual(JSON.parse(JSON.stringify(getNodeValue(node))), hook.handler)) {
          text = replaceValue(text, node, hook.handler);
        }
      }
      parseObject(text, format);
      return text;
    },
    remove: (text) => isBlank(text) ? text : keepOnly(text, format, []),
    events: (text) => isBlank(text) ? [] : findOurs(text, format).map(({ event }) => event),
  };
}
