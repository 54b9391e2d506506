import { bundle } from "../base/bundle.ts";

/** The page's files in a built program, inside the folder that holds the bundled CLI. */
export const PAGE_FOLDER = "page";

/** Bundles the page's script and styles for the CLI that is bundled in `outDir`. */
export function buildPage(outDir: string): Promise<void> {
  return bundle(`${outDir}/${PAGE_FOLDER}`, [
    "--platform=browser",
    "--config=deno.json",
    "src/viewer/page/main.css",
    "src/viewer/page/main.tsx",
  ]);
}
