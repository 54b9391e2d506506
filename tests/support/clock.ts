/**
 * Runs some work on a clock that moves only by the work's own pauses, so that its patience cannot
 * run out on a slow machine. `meanwhile` runs during the first pause, and there has to be one.
 */
export async function onceItWaits(work, meanwhile) {
  const real = { setTimeout, now: Date.now };
  let now = Date.now();
  let done;
  Date.now = () => now;
  globalThis.setTimeout = (wake, ms) => {
    now += ms;
    done ??= Promise.resolve().then(meanwhile);
    done.finally(() => real.setTimeout.call(globalThis, wake));
  };
  try {
    const result = await work();
    if (!done) throw new Error("It did not wait");
    await done;
    return result;
  } finally {
    [globalThis.setTimeout, Date.now] = [real.setTimeout, real.now];
  }
}
