// Passes a file's rows to the reader of the host that wrote them, one session at a time.

import type { Payload } from "../../../base/json.ts";
import { HOST_IDS, type HostId, type SessionInfo, type Turn } from "../../../transcript/model.ts";
import { READERS } from "../../readers.ts";
import { type BuildOptions, type Cursor, TurnBuilder } from "./turn_builder.ts";
import type { HostReader } from "./reader.ts";
import { UnreadableError } from "./unreadable.ts";

/** A turn, with the session it belongs to. */
export interface SessionTurn {
  /** The same object for each turn of one session. */
  info: SessionInfo;
  turn: Turn;
}

/** What to expect of a file. */
export interface SessionOptions extends BuildOptions {
  host?: HostId;
  /** Return each turn as soon as it has begun. */
  eager?: boolean;
}

/** The sessions of one file, as its rows arrive. */
export class SessionSplitter {
  /** The session being read, once a host has claimed a row. */
  current: { reader: HostReader; builder: TurnBuilder; read(row: Payload): void } | null = null;
  #ended: SessionTurn[] = [];

  constructor(readonly path: string, readonly options: SessionOptions) {}

  /** Starts a session. Its id is the file's name until a row gives another. */
  begin(host: HostId, known?: SessionInfo): void {
    const { path, options } = this;
    if (options.host && host !== options.host) {
      throw new UnreadableError(path, `a transcript of ${host}, not ${options.host}`, "other-host");
    }
    this.#ended = this.take(true);
    const reader = READERS[host];
    const id = path.split(/[\\/]/).at(-1)!.replace(/\.jsonl?(\.zst)?$/, "");
    const info = known ?? { host, id, cwd: null, subagent: false, ...reader.describe?.(path) };
    const builder = new TurnBuilder(info, options);
    this.current = { reader, builder, read: reader.open(builder) };
  }

  /** Reads a row of the current session. */
  read(row: Payload, cursor: Cursor): void {
    this.current!.builder.cursor = cursor;
    this.current!.read(row);
  }

  /** Reads a row of a file, and starts a session if the row begins one. */
  offer(row: Payload, cursor: Cursor): void {
    if (!this.current) {
      const host = HOST_IDS.find((id) => READERS[id].claims(row));
      if (!host) return;
      this.begin(host);
    } else if (this.current.reader.manySessions) {
      if (!this.current.reader.claims(row)) return;
      this.begin(this.current.builder.info.host);
    }
    this.read(row, cursor);
  }

  /** Removes and returns the turns that can no longer change, or with `final` all of them. */
  take(final: boolean = this.options.eager ?? false): SessionTurn[] {
    const taken = this.#ended;
    this.#ended = [];
    if (!this.current) return taken;
    const { builder, reader: { rewinds = false } } = this.current;
    const { info, turns, options: { rewoundTo } } = builder;
    if (final && rewoundTo === "") builder.rewind(0);
    else if (final && rewoundTo) builder.rewindTo(rewoundTo);
    for (const turn of turns.take({ final, rewinds })) taken.push({ info, turn });
    return taken;
  }
}
