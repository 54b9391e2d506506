import manifest from "../../deno.json" with { type: "json" };
import { didYouMean, nearest } from "../base/nearest.ts";
import { SettingsError } from "../config/error.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { note, print } from "./output.ts";

/** The names that other programs use for some of our commands. */
const OTHER_NAMES = new Map([
  ["settings", "config"],
  ["set", "config"],
  ["enable", "on"],
  ["disable", "off"],
  ["status", "doctor"],
  ["list", "inbox"],
  ["setup", "install"],
  ["remove", "uninstall"],
  ["v", "--version"],
]);

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { summary }]) =>
    `  ${name.padEnd(13)}${summary}`
  );
  return [
    "Plain Speak ends every agent reply with a plain-English card.",
    "",
    "Usage: plain-speak COMMAND [--help]",
    "",
    ...rows,
    "",
    "Example: plain-speak demo",
  ].join("\n");
}

/** Moves a negative number after `--`, so that it is not read as an option. */
function withNumberLast(args: string[]): string[] {
  const at = args.findIndex((arg, index) =>
    /^-[\d.]+$/.test(arg) && !args[index - 1]?.startsWith("-")
  );
  return at < 0 || args.includes("--") ? args : [...args.toSpliced(at, 1), "--", args[at]!];
}

/**
 * Reads a call that has only words and switches such as `--count`, or returns `null` for any other.
 * Loading `node:util` for `parseArgs` would make `inbox --count` a quarter slower.
 */
function parseSwitches({ options, maxPositionals = 0 }: Command, args: string[]): Args | null {
  const positionals = args.filter((arg) => !arg.startsWith("-"));
  const names = args.filter((arg) => arg.startsWith("-")).map((arg) => arg.replace(/^--/, ""));
  const isSimple = positionals.length <= maxPositionals &&
    names.every((name) => options[name]?.type === "boolean");
  return isSimple
    ? { flags: Object.fromEntries(names.map((name) => [name, true])), positionals }
    : null;
}

async function parse(name: string, command: Command, given: string[]): Promise<Args> {
  const { parseArgs } = await import("node:util");
  const args = withNumberLast(given);
  const options = { ...command.options, help: { type: "boolean", short: "h" } } as const;
  const fix = `See: plain-speak ${name} --help`;
  const loose = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of loose.tokens) {
    if (token.kind !== "option" || Object.hasOwn(options, token.name)) continue;
    const guess = nearest(token.name, Object.keys(options));
    const hint = didYouMean(guess && `--${guess}`);
    throw new UsageError(`Unknown option ${token.rawName}${hint} ${fix}`);
  }
  const extra = loose.positionals[command.maxPositionals ?? 0];
  if (extra !== undefined) throw new UsageError(`Unexpected argument "${extra}". ${fix}`);
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { flags: values, positionals };
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.?\n/)[0]}. ${fix}`);
  }
}

async function dispatch([name, ...rest]: string[]): Promise<number> {
  if (name === "help" && rest[0]) return await dispatch([rest[0], "--help"]);
  if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    print(overview());
    return 0;
  }
  if (name === "--version" || name === "-V") {
    print(manifest.version);
    return 0;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const typed = name.replace(/^-+/, "");
    const near = nearest(typed, [...Object.keys(COMMANDS), "help", "version"]);
    const guess = OTHER_NAMES.get(typed) ?? (near === "version" ? "--version" : near);
    const hint = didYouMean(guess && `plain-speak ${guess}`);
    throw new UsageError(`Unknown command "${name}"${hint} For the list, run: plain-speak help`);
  }
  const { command } = await COMMANDS[name]!.load();
  const args = parseSwitches(command, rest) ?? await parse(name, command, rest);
  if (!args.flags.help) return await command.run(args);
  const { usage, help, example } = command;
  print(`Usage: plain-speak ${usage}\n\n${help}\n\nExample: plain-speak ${example}`);
  return 0;
}

/** Runs one command line and returns its exit code. A failure is one line, never a stack trace. */
export async function run(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).split("\n")[0];
    const includesAdvice = error instanceof UsageError || error instanceof SettingsError;
    const fix = includesAdvice ? "" : ". For help, run: plain-speak doctor";
    note(`plain-speak: ${cause}${fix}`);
    return 2;
  }
}
