import type { Env } from "../config/paths.ts";
import type { RewriteSettings } from "../config/schema.ts";

/** The `rewrite` settings with their defaults applied and the key looked up. */
export interface Endpoint extends Omit<RewriteSettings, "apiKeyEnv"> {
  pipeline: NonNullable<RewriteSettings["pipeline"]>;
  dailyCapUsd: number;
  timeoutSeconds: number;
  key: string | null;
  /** Host and port: the only part of the address that messages show. */
  host: string;
  /** On this machine. Such an endpoint counts as free unless it reports a cost or has a price. */
  local: boolean;
}

const DEFAULTS = { pipeline: "single", dailyCapUsd: 3, timeoutSeconds: 180 } as const;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** The endpoint to call, or an error message about its settings. */
export function resolveEndpoint(settings: RewriteSettings, env: Env): Endpoint | string {
  const { apiKeyEnv, ...rest } = settings;
  const url = URL.parse(settings.baseUrl);
  if (!url || url.username || url.password || url.search || url.hash) {
    return '"rewrite.baseUrl" must be a plain address such as http://localhost:11434/v1; ' +
      'a key goes in the variable that "rewrite.apiKeyEnv" names';
  }
  const key = apiKeyEnv ? env.get(apiKeyEnv)?.trim() ?? "" : null;
  if (key !== null && !/^[!-~]+$/.test(key)) {
    return `${apiKeyEnv} ${
      key ? "has spaces or other characters that no key has" : "is not set"
    }; set it to your API key`;
  }
  return {
    ...DEFAULTS,
    ...rest,
    // Providers often show the full address, and the client adds this part itself.
    baseUrl: url.href.replace(/(\/chat\/completions)?\/*$/, ""),
    key,
    host: url.host,
    local: LOOPBACK.test(url.hostname),
  };
}
