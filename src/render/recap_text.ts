// A recap for a terminal, and as markdown.

import { localTime } from "../base/time.ts";
import { stemOf } from "../card/format.ts";
import { oneLine, plainLine } from "../card/plain.ts";
import type { Recap, RecapEntry, RecapSession } from "../session/recap_types.ts";
import type { Row } from "../session/types.ts";
import { item, paint, type Screen, wrap } from "./terminal.ts";
import { agentName, projectName, rowLabel } from "./words.ts";

/** Formats an entry's time. The date is left out if every entry is from today. */
function timeFormat({ projects }: Recap, now: number): (ts: string) => string {
  const today = localTime(new Date(now).toISOString()).slice(0, 10);
  const isAllToday = projects.every(({ sessions }) =>
    sessions.every(({ entries: [first] }) => !first || localTime(first.ts).startsWith(today))
  );
  return (ts) => localTime(ts).slice(isAllToday ? 11 : 0);
}

function entryText({ tldr, hasCard }: RecapEntry): string {
  return hasCard ? tldr : `${tldr} (no card)`.trim();
}

/** What a session waits for, and then the details: its questions, or what a dialog asks. */
function openLines(row: Row, { entries }: RecapSession): [string, ...string[]] {
  const where = row.closed ? " (its window is closed)" : "";
  const isRepeated = entries.at(-1)?.id === row.openCard?.id && row.status === "replied";
  const hasNoAction = row.status === "replied" && !row.action;
  return [
    `Still open: ${hasNoAction ? "Waiting for your reply" : rowLabel(row).label}${where}`,
    ...isRepeated ? [] : [row.summary],
    ...row.questions.map((question) => `${question.number}. ${plainLine(stemOf(question))}`),
  ];
}

/** A recap for a terminal. */
export function recapText(recap: Recap, { screen, now }: { screen: Screen; now: number }): string {
  const timeOf = timeFormat(recap, now);
  function entryLines(entry: RecapEntry): string[] {
    const lead = `    ${timeOf(entry.ts)}  `;
    const excerpt = entry.excerpt && item(" ".repeat(lead.length), entry.excerpt, screen);
    return [
      item(lead, entryText(entry), screen),
      ...excerpt ? [paint(excerpt, "dim", screen)] : [],
    ];
  }
  function sessionText(session: RecapSession): string {
    const { title, entries, open } = session;
    const facts = ` · ${agentName(session)} · ${oneLine(session.session).slice(0, 13)}`;
    const waiting = open ? openLines(open, session) : [];
    return [
      `  ${paint(title, "bold", screen)}${paint(facts, "dim", screen)}`,
      ...entries.flatMap(entryLines),
      ...waiting.map((line, n) =>
        paint(item(n ? "      " : "    ", line, screen), "yellow", screen)
      ),
    ].join("\n");
  }
  return recap.projects.map(({ cwd, sessions }) => {
    const path = cwd ? paint(`  ${oneLine(cwd)}`, "dim", screen) : "";
    const heading = paint(wrap(projectName(cwd), screen), "cyan", screen) + path;
    return `${heading}\n${sessions.map(sessionText).join("\n\n")}`;
  }).join("\n\n");
}

/** Keeps an agent's words from being read as markdown or HTML. Web addresses are left usable. */
function escaped(text: string): string {
  return text.replace(
    /\bhttps?:\/\/[^\s<>[\]`\\()]+|[\\`*_[\]<>#|~&$]|^[-+]|(?<=^\d+)[.)]/g,
    (match) => match.length > 1 ? `<${match}>` : `\\${match}`,
  );
}

/** A recap as a markdown document. */
export function recapMarkdown({ projects, since }: Recap): string {
  const blocks = [since ? `# Recap since ${localTime(since)}` : "# Recap"];
  for (const { cwd, sessions } of projects) {
    blocks.push(`## ${escaped(projectName(cwd))}`);
    for (const session of sessions) {
      blocks.push(`### ${escaped(session.title)} (${agentName(session)})`);
      const lines = session.entries.flatMap((entry) => [
        `- ${localTime(entry.ts)}: ${escaped(entryText(entry))}`,
        ...entry.excerpt ? [`  - ${escaped(entry.excerpt)}`] : [],
      ]);
      if (session.open) {
        const [label, ...details] = openLines(session.open, session).map(escaped);
        lines.push(`- **${label}**`, ...details.map((detail) => `  - ${detail}`));
      }
      blocks.push(lines.join("\n"));
    }
  }
  return blocks.join("\n\n");
}
