// The command needs Deno, which is a 96 MB download, and the library does not. A global install
// fetches it at once. Any other install fetches it when the command first runs.

const { execSync } = require("node:child_process");
const { chmodSync, existsSync, mkdtempSync, renameSync, rmSync } = require("node:fs");
const { join } = require("node:path");
const process = require("node:process");

const DENO_VERSION = "2.9.6";
const FOLDER = join(__dirname, "runtime");
const DENO_BIN = join(FOLDER, "node_modules", "deno", "bin.cjs");
// The flags override what an outer `npm install --global` passes down in the environment.
const INSTALL = "npm install --global=false --location=project --prefix=. --no-audit --no-fund " +
  `--include=optional --loglevel=error deno@${DENO_VERSION}`;

/** Installs Deno inside this package, unless it is there. Returns the script that starts it. */
function fetchDeno() {
  if (existsSync(DENO_BIN)) return DENO_BIN;
  console.error("Downloading Deno, which Plain Speak runs on. This happens once.");
  let staging;
  try {
    // The rename keeps an interrupted download from counting as installed.
    staging = mkdtempSync(`${FOLDER}-`);
    execSync(INSTALL, { cwd: staging, stdio: ["ignore", "ignore", "inherit"] });
    chmodSync(staging, 0o755);
    renameSync(staging, FOLDER);
  } catch (error) {
    if (staging) rmSync(staging, { recursive: true, force: true });
    // Another run may have finished first.
    if (existsSync(DENO_BIN)) return DENO_BIN;
    console.error(`Plain Speak could not download Deno: ${error.message}`);
    console.error(`Check your connection and that you may write to ${__dirname}, then try again.`);
    process.exit(1);
  }
  return DENO_BIN;
}

module.exports = { fetchDeno };

const { npm_config_global: isGlobal, npm_config_location: location } = process.env;
if (require.main === module && (isGlobal === "true" || location === "global")) fetchDeno();
