// Tests that cannot run on every system. Elsewhere they are skipped, with the reason in their name.

export const IS_WINDOWS = Deno.build.os === "windows";

function testIf(canRun, reason, name, fn) {
  Deno.test({ name: canRun ? name : `${name} (skipped: ${reason})`, ignore: !canRun, fn });
}

/** A test that needs Linux. `reason` says why, such as "reads /proc". */
export function linuxTest(reason, name, fn) {
  testIf(Deno.build.os === "linux", reason, name, fn);
}

/** A test that needs Linux or macOS. `reason` says why, such as "runs /bin/sh". */
export function posixTest(reason, name, fn) {
  testIf(!IS_WINDOWS, reason, name, fn);
}

/** A test that needs to run as root on Linux or macOS. */
export function rootTest(reason, name, fn) {
  testIf(Deno.uid() === 0, `${reason}, which only root can do`, name, fn);
}
