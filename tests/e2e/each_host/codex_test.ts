import { testHost } from "../hosts/scenarios.ts";

testHost("codex", {
  reminder: true,
  approval: true,
  interrupts: true,
  // Codex's daemon would go on holding the session against the headless run that resumes it.
  release: ["codex", "app-server", "daemon", "stop"],
});
