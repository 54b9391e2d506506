#!/usr/bin/env node
// The npm package's command. Only the command starts through Node: hooks run Deno directly.

const { join } = require("node:path");
const process = require("node:process");
const { fetchDeno } = require("./fetch_deno.cjs");

const main = join(__dirname, "program", "cli", "main.js");
const deno = fetchDeno();
process.argv.splice(2, 0, "run", "--quiet", "--no-config", "--no-lock", "--no-npm", "-A", main);
Object.assign(process.env, { DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" });
require(deno);
