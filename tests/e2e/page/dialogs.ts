// Sessions that wait at dialogs, as Claude Code's hooks report them.

import { fakeWindow } from "../../session/window.ts";

export const DELETE_CUSTOMERS = {
  description: "Delete customers created before 2025 from the live database",
  command: `psql "$SHOP_DB" -c "DELETE FROM customers WHERE created_at < '2025-01-01'"`,
};

export const TWO_QUESTIONS = {
  questions: [{
    question: "Which layout should the basket have?",
    options: [
      { label: "Grid", description: "Two products side by side", preview: "[tea] [cake]" },
      { label: "List", description: "One product on each line" },
    ],
  }, {
    question: "Which extras do you want?",
    multiSelect: true,
    options: [{ label: "Gift wrap" }, { label: "Vouchers" }],
  }],
};

export const PLAN = { plan: "# Move the shop\n\n1. **Back up** the orders\n2. Switch the address" };

/** Starts a turn in a new session. `ask` opens a dialog, and its `finish` closes that dialog. */
export async function workingWindow(home, session, prompt = "Tidy up the shop") {
  const window = fakeWindow(home, { session });
  window.vars.CLAUDE_PROJECT_DIR = `/srv/${session}`;
  await window.hook("UserPromptSubmit", { prompt_id: "first", prompt });
  window.user(prompt, { promptId: "first" });
  async function ask(tool_name, tool_input) {
    const call = { tool_name, tool_input, tool_use_id: crypto.randomUUID() };
    window.assistant({
      type: "tool_use",
      id: call.tool_use_id,
      name: tool_name,
      input: tool_input,
    });
    await window.hook("PermissionRequest", call);
    return { finish: () => window.hook("PostToolUse", call) };
  }
  return Object.assign(window, { ask });
}
