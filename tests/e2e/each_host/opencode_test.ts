import { testHost } from "../hosts/scenarios.ts";

testHost("opencode", {
  reminder: true,
  errors: true,
  interrupts: true,
  // `opencode run` ends before a request could be answered.
  optedIn: "skipped host-cannot-ask",
});
