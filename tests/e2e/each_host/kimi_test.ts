import { testHost } from "../hosts/scenarios.ts";

testHost("kimi", {
  reminder: false,
  errors: true,
  interrupts: true,
  // `kimi -p` exits before its stop hook runs.
  optedIn: [],
});
