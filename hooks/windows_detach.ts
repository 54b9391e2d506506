// Starts Deno in the background with these arguments. A batch file cannot do that by itself: a child
// of `start` inherits the hook's streams, and the host waits for them to close.

import { windows } from "../src/platform/windows.ts";

windows.startDetached(Deno.execPath(), Deno.args);
