import assert from "node:assert/strict";
import { processLock } from "../../src/alerts/files.ts";
import { shouldStartAlerts } from "../../src/alerts/start.ts";
import { lock } from "../../src/base/files.ts";
import { tempHome } from "../support/home.ts";
import { linuxTest } from "../support/systems.ts";
import { setActivity } from "../viewer/seed.ts";

const KEY = { host: "claude-code", session: "shop" };
const REASON = "other systems always have a desktop";
const NTFY = "http://127.0.0.1:9/topic";

async function starts({ vars = {}, settings = {}, state = {}, isRunning = false }) {
  using home = tempHome();
  Object.assign(home.vars, vars);
  home.write(".config/plain-speak/config.json", settings);
  setActivity(home, { ...KEY, state: "working", ...state });
  using _held = isRunning ? await lock(processLock(home.state)) : null;
  return await shouldStartAlerts({ ...KEY, cwd: home.project }, {
    root: home.state,
    env: home.env,
  });
}

linuxTest(REASON, "a hook starts the process only if it would have something to do", async () => {
  using runtime = tempHome();
  const vars = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime.write("bus", "")}` };
  const ssh = { SSH_CONNECTION: "a 1 b 22", DISPLAY: "localhost:10" };
  for (const scene of [{ vars }, { vars: ssh, settings: { alerts: { ntfy: NTFY } } }]) {
    assert.equal(await starts(scene), true, JSON.stringify(scene));
  }
  for (
    const scene of [
      {},
      { vars: ssh },
      { vars: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime.dir}/gone` } },
      { vars, isRunning: true },
      { vars, state: { scripted: true } },
      { vars, settings: { enabled: false } },
      { vars, settings: { alerts: { desktop: false } } },
      { vars, settings: "{ broken" },
    ]
  ) assert.equal(await starts(scene), false, JSON.stringify(scene));
});

linuxTest(REASON, "a hook over SSH finds the same user's desktop on this machine", async () => {
  using runtime = tempHome();
  for (const name of ["bus", "wayland-0"]) runtime.write(name, "");
  assert.ok(await starts({ vars: { SSH_CONNECTION: "a 1 b 22", XDG_RUNTIME_DIR: runtime.dir } }));
});
