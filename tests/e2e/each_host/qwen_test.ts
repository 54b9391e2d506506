import { testHost } from "../hosts/scenarios.ts";

testHost("qwen", { reminder: true, errors: true });
