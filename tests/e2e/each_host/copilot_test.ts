import { testHost } from "../hosts/scenarios.ts";

testHost("copilot", { reminder: true, errors: true });
