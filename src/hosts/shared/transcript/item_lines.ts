/** For each top-level list of a valid JSON object, by key: the line on which each item starts. */
export function itemLines(json: string): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  let list: number[] | null = null;
  let key = "";
  let line = 1;
  let depth = 0;
  let itemDue = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at]!;
    if (char === "\n") line++;
    if (char <= " ") continue;
    if (itemDue && char !== "]") list?.push(line);
    if (char === '"') {
      const start = at + 1;
      for (at++; json[at] !== '"'; at++) if (json[at] === "\\") at++;
      if (depth === 1) key = json.slice(start, at);
    } else if (char === "[" || char === "{") {
      if (++depth === 2) list = char === "[" ? lists.set(key, []).get(key)! : null;
    } else if (char === "]" || char === "}") depth--;
    itemDue = depth === 2 && (char === "[" || char === ",");
  }
  return lists;
}
