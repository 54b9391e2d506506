// The parts of Copilot CLI's extension API that we use.

import type { Payload } from "../../base/json.ts";

/** Something that happened in the session. A subagent's event has an `agentId`. */
export interface SessionEvent {
  type: string;
  agentId?: string;
  data: Payload;
}

/** `success` is false if the dialog had already been answered. */
type Handled = Promise<{ success: boolean }>;

/** The session that the extension has joined. */
export interface Session {
  sessionId: string;
  on(listener: (event: SessionEvent) => void): void;
  /** Queues a prompt, and returns its message id. */
  send(message: { prompt: string }): Promise<string>;
  rpc: {
    metadata: { isProcessing(): Promise<{ processing: boolean }> };
    plan: { read(): Promise<{ content: string | null }> };
    ui: {
      handlePendingElicitation(params: { requestId: string; result: object }): Handled;
      handlePendingExitPlanMode(params: { requestId: string; response: object }): Handled;
    };
  };
}
