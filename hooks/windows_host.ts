// Preloaded into the turn hook on Windows. It describes the host's process in variables, then gives
// up its permission to call Windows before the hook reads the payload.

import { ancestors } from "../src/platform/win32.ts";
import { hostVariables } from "../src/platform/windows_host.ts";

try {
  for (const [name, value] of Object.entries(hostVariables(ancestors()))) Deno.env.set(name, value);
} catch {
  // The hook still works when it knows nothing of the host's process.
}
Deno.permissions.revokeSync({ name: "ffi" });
