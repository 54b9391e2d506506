import { buildPage, PAGE_FOLDER } from "./build.ts";

/** A file of the page. */
export interface Asset {
  type: string;
  body: string;
}

const INDEX = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plain Speak</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="main.css">
<script type="module" src="main.js"></script>
<body><noscript>This page needs JavaScript. In a terminal, run: plain-speak inbox</noscript></body>
</html>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<path fill="#1f5f5b" d="M8 3h16a6 6 0 0 1 6 6v10a6 6 0 0 1-6 6H14l-7 6v-6a6 6 0 0 1-5-6V9a6 6 0 0 1 6-6"/>
<path stroke="#fff" stroke-width="3" stroke-linecap="round" d="M9 11h14M9 17h8"/></svg>`;

function readAssets(locate: (name: string) => string | URL): Map<string, Asset> {
  const read = (name: string): string => Deno.readTextFileSync(locate(`${PAGE_FOLDER}/${name}`));
  return new Map([
    ["", { type: "text/html", body: INDEX }],
    ["icon.svg", { type: "image/svg+xml", body: ICON }],
    ["main.js", { type: "text/javascript", body: read("main.js") }],
    ["main.css", { type: "text/css", body: read("main.css") }],
  ]);
}

/** The page's files by name. They are built on the spot when the program runs from source. */
export async function loadAssets(): Promise<Map<string, Asset>> {
  if (!import.meta.url.endsWith(".ts")) return readAssets((name) => new URL(name, import.meta.url));
  const folder = Deno.makeTempDirSync({ prefix: "plain-speak-page-" });
  try {
    await buildPage(folder);
    return readAssets((name) => `${folder}/${name}`);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
