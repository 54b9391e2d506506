import { unlessMissing } from "../../base/files.ts";
import { type Env, homeDir } from "../../config/paths.ts";

/** Whether the terminal draws a reply as it is written, which it does unless told not to. */
export function isStreaming(env: Env): boolean {
  const local = env.get("LOCALAPPDATA");
  const home = env.get("HERMES_HOME") || (local ? `${local}/hermes` : `${homeDir(env)}/.hermes`);
  const config = unlessMissing(() => Deno.readTextFileSync(`${home}/config.yaml`), "");
  // One flag is not worth a YAML parser, and a false match only costs a reply shown twice.
  return !/^[^#\n]*\bstreaming["']?:\s*["']?(false|no|off)\b/im.test(config);
}
