import { unlessMissing } from "../../base/files.ts";
import type { Env } from "../../config/paths.ts";
import { hermesDir } from "./folder.ts";

/** Whether the terminal draws a reply as it is written, which it does unless told not to. */
export function isStreaming(env: Env): boolean {
  const config = unlessMissing(() => Deno.readTextFileSync(`${hermesDir(env)}/config.yaml`), "");
  // One flag is not worth a YAML parser, and a false match only costs a reply shown twice.
  return !/^[^#\n]*\bstreaming["']?:\s*["']?(false|no|off)\b/im.test(config);
}
