// `filter --from`: the reply in the JSON of a headless run.

import { READERS } from "../hosts/readers.ts";
import { eventsIn, type RunEnding } from "../hosts/shared/transcript/headless.ts";
import { HOST_IDS, isHostId } from "../transcript/model.ts";
import { UsageError } from "./command.ts";

export type { RunEnding };

/** The reader of a host's headless output. It throws a `UsageError` when there is no reply. */
export function runReader(host: string): (output: string) => RunEnding {
  const reader = isHostId(host) && READERS[host].headless;
  if (!reader) {
    const hosts = HOST_IDS.filter((id) => READERS[id].headless).join(" or ");
    throw new UsageError(`--from takes ${hosts}, not "${host}"; pipe in plain text without it`);
  }
  return (output) => {
    const outcome = reader.read(eventsIn(output));
    if (outcome && "reply" in outcome) return outcome;
    throw new UsageError(
      outcome
        ? `The run failed, so there is no reply; run it again. Its error: ${outcome.error}`
        : `The input holds no reply in the JSON of \`${reader.call}\`; for plain text, leave out --from`,
    );
  };
}
