import { testHost } from "../hosts/scenarios.ts";

testHost("gemini", { reminder: true });
