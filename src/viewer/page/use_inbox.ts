import { useEffect, useState } from "preact/hooks";
import type { Inbox } from "../../session/types.ts";

const RECONNECT_MS = 2000;
const CLOCK_MS = 20_000;

/** The inbox as the server pushes it. `lost` is set while there is no connection. */
export function useInbox(): { inbox: Inbox | null; lost: boolean } {
  const [inbox, setInbox] = useState<Inbox | null>(null);
  const [lost, setLost] = useState(false);
  useEffect(function connect(): void {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
    socket.onmessage = ({ data }) => {
      setInbox(JSON.parse(data));
      setLost(false);
    };
    socket.onclose = () => {
      setLost(true);
      setTimeout(connect, RECONNECT_MS);
    };
  }, []);
  return { inbox, lost };
}

/** The current time. The caller is rendered again often enough to keep "5 min ago" correct. */
export function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), CLOCK_MS);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
