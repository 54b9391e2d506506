// Gives a file's rows to the reader of whichever host wrote them.

import { HOST_IDS, type HostId, type SessionInfo, type Turn } from "../../../transcript/model.ts";
import { READERS } from "../../readers.ts";
import { type Cursor, type LogOptions, TurnLog } from "./log.ts";
import type { HostReader, Row } from "./reader.ts";
import { UnreadableError } from "./unreadable.ts";

/** A turn, with the session it belongs to. */
export interface SessionTurn {
  /** The same object for each turn of one session. */
  info: SessionInfo;
  turn: Turn;
}

/** What to expect of a file. */
export interface SessionOptions extends LogOptions {
  host?: HostId;
  /** Hand on each turn as soon as it has begun. */
  eager?: boolean;
}

/** The sessions of one file, as its rows arrive. */
export class Sessions {
  /** The session being read, once a host has claimed a row. */
  current: { reader: HostReader; log: TurnLog; read(row: Row): void } | null = null;
  #ended: SessionTurn[] = [];

  constructor(readonly path: string, readonly options: SessionOptions) {}

  /** Starts a session. Until its rows say more, it is named after its file. */
  begin(host: HostId, known?: SessionInfo): void {
    const { path, options } = this;
    if (options.host && host !== options.host) {
      throw new UnreadableError(path, `a transcript of ${host}, not ${options.host}`, "other-host");
    }
    this.#ended = this.take(true);
    const reader = READERS[host];
    const id = path.split(/[\\/]/).at(-1)!.replace(/\.jsonl?(\.zst)?$/, "");
    const info = known ?? { host, id, cwd: null, subagent: false, ...reader.describe?.(path) };
    const log = new TurnLog(info, options);
    this.current = { reader, log, read: reader.open(log) };
  }

  /** Takes a row of a session that has begun. */
  read(row: Row, cursor: Cursor): void {
    this.current!.log.cursor = cursor;
    this.current!.read(row);
  }

  /** Takes a row of a file, which may begin a session. */
  offer(row: Row, cursor: Cursor): void {
    if (!this.current) {
      const host = HOST_IDS.find((id) => READERS[id].claims(row));
      if (!host) return;
      this.begin(host);
    } else if (this.current.reader.manySessions) {
      if (!this.current.reader.claims(row)) return;
      this.begin(this.current.log.info.host);
    }
    this.read(row, cursor);
  }

  /** Hands on the turns that are settled; with `final`, all of them. */
  take(final: boolean = this.options.eager ?? false): SessionTurn[] {
    const taken = this.#ended;
    this.#ended = [];
    if (!this.current) return taken;
    const { log, reader: { rewinds = false } } = this.current;
    const { info, turns, options: { rewoundTo } } = log;
    if (final && rewoundTo === "") log.rewind(0);
    else if (final && rewoundTo) log.rewindTo(rewoundTo);
    for (const turn of turns.take({ final, rewinds })) taken.push({ info, turn });
    return taken;
  }
}
