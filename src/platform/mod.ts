// Everything that depends on the operating system. No other folder asks which system it is on.

import { darwin } from "./darwin.ts";
import { linux } from "./linux.ts";
import { forSystem } from "./os.ts";
import type { Platform } from "./types.ts";
import { windows } from "./windows.ts";

/** The running system. */
export const platform: Platform = forSystem({ linux, darwin, windows });
