import { testHost } from "../hosts/scenarios.ts";

testHost("kimi", { version: "2.1.0", reminder: false, errors: true, interrupts: true });
