import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { registration } from "../../../src/hosts/codex/registration.ts";
import { envOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";

const THEIRS = { hooks: [{ type: "command", command: "say done" }] };

Deno.test("an entry's text never changes, since the user's approval is tied to it", () => {
  const scope = { env: envOf({ HOME: "/home/user" }), platform: "linux", project: null };
  const { hooks } = JSON.parse(
    registration.add(JSON.stringify({ hooks: { Stop: [THEIRS] } }), scope),
  );
  const command = "~/'.local/share/plain-speak/hook' codex stop 2>/dev/null || true";
  assert.deepEqual(hooks.Stop, [THEIRS, { hooks: [{ type: "command", command, timeout: 10 }] }]);

  const first = registration.add("", scope).replaceAll("~/'", "'/home/user/");
  assert.equal(registration.add(first, scope), first);
  const elsewhere = { ...scope, env: envOf({ HOME: "/Users/user" }) };
  assert.equal(registration.add(first, elsewhere), registration.add("", scope));
});

Deno.test("an approval holds for one definition in one place", () => {
  using home = tempHome();
  const scope = { env: home.env, project: null };
  const ours = JSON.parse(registration.add("", scope)).hooks.Stop[0];
  const file = home.write(".codex/hooks.json", { hooks: { Stop: [ours] } });
  const handler = { async: false, command: ours.hooks[0].command, timeout: 10, type: "command" };
  const hash = createHash("sha256").update(
    JSON.stringify({ event_name: "stop", hooks: [handler] }),
  );
  const approval = `[hooks.state.${
    JSON.stringify(`${Deno.realPathSync(file)}:stop:0:0`)
  }]\ntrusted_hash = "sha256:${hash.digest("hex")}"\n`;
  const isApproved = (config, groups) => {
    home.write(".codex/config.toml", config);
    home.write(".codex/hooks.json", { hooks: { Stop: groups } });
    return registration.isApproved(scope);
  };
  assert.equal(isApproved("", [ours]), false);
  assert.equal(isApproved(approval, [ours, THEIRS]), true);
  assert.equal(isApproved(approval, [THEIRS, ours]), false);
  assert.equal(isApproved(approval, [{ hooks: [{ ...ours.hooks[0], timeout: 5 }] }]), false);
  assert.equal(isApproved(`${approval}enabled = false\n`, [ours]), false);
});
