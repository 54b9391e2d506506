import { renderUnicodeCompact } from "uqr";
import {
  addressFor,
  disclosure,
  forgetPhone,
  PUBLIC_SERVER,
  savePhone,
  setButtons,
  tryButtons,
  tryTopic,
} from "../alerts/phone_setup.ts";
import { addressOf, answersTopic, subscribeLink, type Topic, topicAt } from "../alerts/topic.ts";
import { loadSettings } from "../config/load.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, useColour } from "./output.ts";
import { readSecret } from "./stdin.ts";

function isAgreed({ flags }: Args): boolean {
  if (flags.yes) return true;
  if (!Deno.stdin.isTerminal()) throw new UsageError("Nothing was changed. To agree, add --yes");
  return /^y(es)?$/i.test(prompt("Go ahead? [y/N]")?.trim() ?? "");
}

async function readToken(): Promise<string> {
  const token = (await readSecret("Access token: ")).trim();
  if (!/^[!-~]{1,500}$/.test(token)) throw new UsageError("An access token is one word, like tk_…");
  return token;
}

async function buttonsWork(topic: Topic): Promise<boolean> {
  const failure = await tryButtons(topic);
  if (!failure) return true;
  note(`Buttons are off, because ${failure.message}.`);
  if (failure.isDenied) {
    const { name } = answersTopic(topic);
    note(`A button never holds your token, since every reader of the topic would see it.
Let your own user read ${name}, and on the server run:
  ntfy access everyone ${name} write-only
Then run again: plain-speak phone --answers`);
  }
  return false;
}

function qrCode(text: string): string {
  const lines = renderUnicodeCompact(text, { border: 2 }).split("\n");
  // A camera needs dark on light, whatever the terminal's own colours are.
  return lines.map((line) => useColour() ? `\x1b[97;40m${line}\x1b[0m` : line).join("\n");
}

function showTopic(topic: Topic): void {
  const address = addressOf(topic);
  print(`Android: scan this to subscribe in the ntfy app.
${qrCode(subscribeLink(topic))}

iPhone: scan this, copy the topic's name from the page, and add it in the ntfy app.
${qrCode(address)}

A test has been sent. Keep your topic's address to yourself:

  ${address}
`);
  if (topic.server !== PUBLIC_SERVER) {
    print(`An iPhone gets alerts from your own server late, or not at all, unless the server's
server.yml has this line: upstream-base-url: "${PUBLIC_SERVER}"
`);
  }
  print("To stop phone alerts: plain-speak phone --off");
}

async function switchOff(): Promise<number> {
  await forgetPhone(Deno.env);
  print(`Phone alerts are off, and no button works. The topic and any access token are
deleted from this computer. The server usually keeps old alerts for 12 hours.`);
  return 0;
}

async function setUp(args: Args): Promise<number> {
  const { flags } = args;
  const { settings: { alerts }, broken } = await loadSettings(Deno.env, null);
  if (broken) throw new UsageError(`Correct your settings first. ${broken}`);
  const named = flags.server as string | undefined;
  const address = addressFor(Deno.env, { named, current: alerts.ntfy });
  if (!address) {
    throw new UsageError("--server must be like https://ntfy.example; for a login, add --token");
  }
  const topic = topicAt(Deno.env, address)!;
  const hadButtons = address === alerts.ntfy && alerts.phoneAnswers;
  const wantsButtons = Boolean(flags.answers) || (hadButtons && !flags["no-answers"]);
  print(`${disclosure(topic, wantsButtons)}\n`);
  const needsConsent = address !== alerts.ntfy || (wantsButtons && !hadButtons);
  if (needsConsent && !isAgreed(args)) {
    note("Nothing was changed.");
    return 1;
  }
  // Switching the buttons off must work even if the server is down.
  if (!wantsButtons) await setButtons(Deno.env, false);

  const token = flags.token ? await readToken() : null;
  if (token) topic.authorization = `Bearer ${token}`;
  const failure = await tryTopic(topic);
  if (failure) {
    const fix = failure.isDenied ? "Give an access token with --token" : "Check it, and try again";
    note(`The test was not sent, and no topic was saved: ${failure.message}. ${fix}.`);
    return 1;
  }
  await savePhone(Deno.env, address, token);
  showTopic(topic);
  if (!wantsButtons) {
    print("To answer from the phone too: plain-speak phone --answers");
    return 0;
  }
  const works = await buttonsWork(topic);
  await setButtons(Deno.env, works);
  return works ? 0 : 1;
}

/** `plain-speak phone`. */
export const command: Command = {
  usage: "phone [--server URL] [--token] [--answers | --no-answers] [--yes] [--off]",
  help: `Sets up alerts on your phone, through ntfy. It says what will leave this machine
and asks you first. It then makes a private topic, sends a test and shows QR codes.
Run it again to see the codes and send another test.

  --server URL  Your own ntfy server, in place of ${PUBLIC_SERVER}
  --token       Ask for the server's access token, or read it from stdin
  --answers     Also put a question's options on its alert, as buttons.
                Whoever can read the topic can press them
  --no-answers  Take the buttons away again
  --yes         Agree without being asked
  --off         Stop phone alerts, and delete the topic and the token`,
  example: "phone --answers",
  options: {
    server: { type: "string" },
    token: { type: "boolean" },
    answers: { type: "boolean" },
    "no-answers": { type: "boolean" },
    yes: { type: "boolean" },
    off: { type: "boolean" },
  },
  // The usual error would print the extra argument, which may be a token.
  maxPositionals: 1,
  run(args): Promise<number> {
    const { flags, positionals } = args;
    if (positionals.length) {
      throw new UsageError(
        "Give a server with --server. For a token, add --token and type it when asked",
      );
    }
    if (flags.answers && flags["no-answers"]) {
      throw new UsageError("Give --answers or --no-answers");
    }
    if (!flags.off) return setUp(args);
    if (flags.server || flags.token || flags.answers || flags["no-answers"]) {
      throw new UsageError("--off takes no other options");
    }
    return switchOff();
  },
};
