import { localTime } from "../base/time.ts";
import { stripControls } from "../card/controls.ts";
import { hostName } from "../transcript/model.ts";
import { sendTestAlert } from "../install/alerting.ts";
import { diagnose, type DoctorReport } from "../install/doctor.ts";
import type { HostReport } from "../install/examine_host.ts";
import { type Command, UsageError } from "./command.ts";
import { print, printJson } from "./output.ts";
import { repositoryRoot } from "./project.ts";

function row(label: string, text: string): string {
  return `  ${label.padEnd(15)} ${text}`;
}

function hostLines(report: HostReport): string[] {
  const { host, version, registered, approved, runs, twice, lastFired } = report;
  const facts = !registered.length ? ["not set up"] : [
    twice ? "set up twice" : "set up",
    ...approved === null ? [] : [approved ? "approved" : "not approved"],
    runs ? "working" : "not working",
    lastFired ? `last used ${localTime(lastFired)}` : "not used yet",
    ...version ? [`version ${version}`] : [],
  ];
  return [
    row(hostName(host), facts.join(", ")),
    ...registered.map((file) => row("", file)),
  ];
}

function describe({ hosts, settings, records, notes, problems }: DoctorReport): string[] {
  return [
    "Agents",
    ...hosts.length
      ? hosts.flatMap(hostLines)
      : ["  None found. To see Plain Speak work without one, run: plain-speak demo"],
    "",
    ...notes.length ? ["Features", ...notes.map(({ topic, text }) => row(topic, text)), ""] : [],
    "Settings",
    ...Object.entries(settings).map(([key, { value, source }]) =>
      row(key, `${JSON.stringify(value).padEnd(7)} (${source})`)
    ),
    "",
    `Records are in ${records}`,
    "",
    problems.length ? "Problems" : "No problems found.",
    ...problems.flatMap(({ cause, fix }) => [`  - ${cause}`, `    Fix: ${fix}`]),
    ...settings.enabled?.value
      ? []
      : ["", "Plain Speak is switched off here. To switch it on, run: plain-speak on"],
  ];
}

/** `plain-speak doctor` */
export const command: Command = {
  usage: "doctor [--json | --alert]",
  help: `Checks each agent, the settings and the records, and gives a fix for each problem.
Exits 1 when it finds one.

  --json   Print the report as JSON
  --alert  Send a test alert to the desktop, and say what to allow if it does not show`,
  example: "doctor",
  options: { json: { type: "boolean" }, alert: { type: "boolean" } },
  async run({ flags }) {
    if (flags.alert) {
      if (flags.json) throw new UsageError("Give --json or --alert, not both");
      const { isSent, message } = await sendTestAlert(Deno.env);
      print(message);
      return isSent ? 0 : 1;
    }
    const report = await diagnose(Deno.env, Deno.cwd(), repositoryRoot());
    if (flags.json) printJson(report);
    else print(stripControls(describe(report).join("\n")));
    return report.problems.length ? 1 : 0;
  },
};
