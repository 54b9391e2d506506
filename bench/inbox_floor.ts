// The least that an inbox of live sessions can do: parse each one's state and its last record.

const root = Deno.env.get("PLAIN_SPEAK_HOME");
const tail = new Uint8Array(4096);
const decoder = new TextDecoder();
const parsed: unknown[] = [];

for (const { name } of Deno.readDirSync(`${root}/sessions/claude-code`)) {
  using file = Deno.openSync(`${root}/output/claude-code/${name.replace(".json", ".jsonl")}`);
  file.seekSync(-tail.length, Deno.SeekMode.End);
  file.readSync(tail);
  parsed.push(
    JSON.parse(Deno.readTextFileSync(`${root}/sessions/claude-code/${name}`)),
    JSON.parse(decoder.decode(tail.subarray(tail.lastIndexOf(10, -2)))),
  );
}
console.log(parsed.length);
