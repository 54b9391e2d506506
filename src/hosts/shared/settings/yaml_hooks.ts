// The editor for a host whose hooks are YAML: `hooks: { EVENT: [{ command, timeout }] }`.

import { isDeepStrictEqual } from "node:util";
import {
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { isOurCommand } from "./command.ts";
import { objectOf, type Payload } from "../../../base/json.ts";
import type { Scope, SettingsEditor } from "../../registration.ts";
import {
  addInBrackets,
  addLastLine,
  addLineBelow,
  indentOf,
  isUnwritten,
  removeComment,
  removeItem,
  replaceNode,
} from "./yaml_text.ts";

/** Marks each key that we add, so that an uninstall leaves the user's own empty keys alone. */
const MARK = " # added by Plain Speak";
const STEP = "  ";

/** One entry of ours. */
export interface YamlHook {
  command: string;
  timeout: number;
}

function parse(text: string): { root: YAMLMap | null; values: Payload } {
  // As Python reads it: YAML 1.1, where the last of two equal keys counts.
  const document = parseDocument(text, { version: "1.1", uniqueKeys: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) throw new Error(`not valid YAML (${error.code} on line ${error.linePos?.[0].line})`);
  const { contents } = document;
  if (!isMap(contents) && !isUnwritten(contents)) throw new Error("not a YAML mapping");
  return { root: isMap(contents) ? contents : null, values: objectOf(document.toJS()) };
}

/** What a file holds. Throws, with the cause, if it does not parse. */
export function readYaml(text: string): Payload {
  return parse(text).values;
}

function pairIn(map: unknown, name: string): Pair | undefined {
  return isMap(map)
    ? map.items.findLast(({ key }) => isScalar(key) && key.value === name)
    : undefined;
}

function findOurs(text: string): { event: string; list: YAMLSeq; node: YAMLMap }[] {
  const hooks = pairIn(parse(text).root, "hooks")?.value;
  return (isMap(hooks) ? hooks.items : []).flatMap(({ key, value: list }) =>
    !isSeq(list) ? [] : list.items
      .filter((node): node is YAMLMap => isMap(node) && isOurCommand(node.get("command")))
      .map((node) => ({ event: String(key), list, node }))
  );
}

function render({ command, timeout }: YamlHook): string {
  return `{command: ${JSON.stringify(command)}, timeout: ${timeout}}`;
}

/** Adds a last item to a key's value: a `key:` to a mapping, or an entry to a list. */
function addUnder(
  text: string,
  pair: Pair,
  item: { block: string; flow: string; list: boolean },
): string {
  const { key, value } = pair;
  if (isUnwritten(value)) return addLineBelow(text, pair, indentOf(text, pair) + STEP + item.block);
  if (isScalar(value) && value.value === null) {
    return replaceNode(text, value, item.list ? `[${item.flow}]` : `{${item.flow}}`);
  }
  if (!(item.list ? isSeq(value) : isMap(value))) {
    throw new Error(`"${key}" is not a ${item.list ? "list" : "mapping"} written out in place`);
  }
  const collection = value as YAMLMap | YAMLSeq;
  return collection.flow
    ? addInBrackets(text, collection, item.flow)
    : addLineBelow(text, collection, indentOf(text, collection) + item.block);
}

function addEntry(text: string, event: string, hook: YamlHook): string {
  if (!pairIn(parse(text).root, "hooks")) {
    const { root } = parse(text);
    text = root?.flow
      ? addInBrackets(text, root, '"hooks": {}')
      : addLastLine(text, `${root ? indentOf(text, root) : ""}hooks:${MARK}`);
  }
  const hooks = (): Pair => pairIn(parse(text).root, "hooks")!;
  if (!pairIn(hooks().value, event)) {
    text = addUnder(text, hooks(), {
      block: `${event}:${MARK}`,
      flow: `${event}: []`,
      list: false,
    });
  }
  const flow = render(hook);
  return addUnder(text, pairIn(hooks().value, event)!, { block: `- ${flow}`, flow, list: true });
}

/** Takes out a key that we added, or only its mark if the user has since put something under it. */
function tidy(text: string, map: unknown, name: string): string {
  const pair = pairIn(map, name);
  if (!pair || !isMap(map)) return text;
  const unmarked = removeComment(text, pair, MARK);
  const isEmpty = map.flow
    ? (pair.value as YAMLSeq).items?.length === 0
    : unmarked !== null && isUnwritten(pair.value);
  return isEmpty ? removeItem(text, map, pair) : unmarked ?? text;
}

function keepOnly(text: string, events: string[]): string {
  for (;;) {
    const ours = findOurs(text);
    const spare = ours.find(({ event }, index) =>
      !events.includes(event) || ours.findIndex((other) => other.event === event) < index
    );
    if (!spare) return text;
    text = removeItem(text, spare.list, spare.node);
    text = tidy(text, pairIn(parse(text).root, "hooks")?.value, spare.event);
    if (ours.length === 1) text = tidy(text, parse(text).root, "hooks");
  }
}

/** A file's content without our entries. */
function userContent(text: string): Payload {
  const values = readYaml(text);
  const hooks = Object.entries(objectOf(values.hooks)).map(([event, list]) => [
    event,
    Array.isArray(list) ? list.filter((entry) => !isOurCommand(entry?.command)) : list ?? [],
  ]);
  return { ...values, hooks: hooks.filter(([, list]) => !isDeepStrictEqual(list, [])) };
}

/** Anchors and block scalars can make an edit change other parts of the document. */
function checked(before: string, after: string): string {
  if (isDeepStrictEqual(userContent(before), userContent(after))) return after;
  throw new Error("our entries would change its other settings, through an anchor or a last line");
}

/** Makes the editor. New entries go last, and old ones keep their place. */
export function yamlHooksEditor(
  entries: (scope: Scope) => Record<string, YamlHook>,
): SettingsEditor {
  return {
    add(original, scope) {
      const wanted = entries(scope);
      let text = keepOnly(original, Object.keys(wanted));
      for (const [event, hook] of Object.entries(wanted)) {
        const node: Node | undefined = findOurs(text).find((ours) => ours.event === event)?.node;
        if (!node) text = addEntry(text, event, hook);
        else if (!isDeepStrictEqual(node.toJSON(), hook)) {
          text = replaceNode(text, node, render(hook));
        }
      }
      return checked(original, text);
    },
    remove: (text) => checked(text, keepOnly(text, [])),
    events: (text) => findOurs(text).map(({ event }) => event),
  };
}
