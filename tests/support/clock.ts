/**
 * Runs `work` with a clock that advances only when it pauses, so that no timeout can expire on a
 * slow machine. `meanwhile` runs during the first pause. Throws if `work` never pauses.
 */
export async function onceItWaits(work, meanwhile) {
  let now = 0;
  let started;
  const result = await work({
    now: () => now,
    async pause(ms) {
      now += ms;
      await (started ??= Promise.resolve().then(meanwhile));
    },
  });
  if (!started) throw new Error("It did not wait");
  return result;
}
