// Settings that an administrator keeps for the whole machine.

import type { Problem } from "../../registration.ts";

/** This system's folder, from one for each. Any other system goes by Linux's. */
export function systemFolder(folders: Record<"linux" | "darwin" | "windows", string>): string {
  const { os } = Deno.build;
  return os === "darwin" || os === "windows" ? folders[os] : folders.linux;
}

/** The problem that a setting of the administrator's makes. */
export function blockedByPolicy(
  { file, key, what = "our hooks" }: { file: string; key: string; what?: string },
): Problem {
  return {
    cause: `managed policy blocks ${what} ("${key}" in ${file})`,
    fix: "ask your administrator to allow Plain Speak",
  };
}
