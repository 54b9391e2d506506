/** Deno's arguments for any part of the installed program. */
export const RUN_FLAGS = "run --quiet --no-config --no-lock --no-npm --no-remote";
