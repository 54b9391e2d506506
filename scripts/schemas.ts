// Generates schemas/ from the zod schemas.

import * as z from "zod/mini";
import { DEFAULTS } from "../src/config/defaults.ts";
import { SETTING_SCHEMAS, type SettingKey } from "../src/config/schema.ts";
import { decisionSchema, outputSchema } from "../src/store/schema.ts";
import { inboxSchema, watchSchema } from "./stream_schemas.ts";

function settingsSchema(): z.ZodMiniType {
  const keys = Object.entries(SETTING_SCHEMAS).map(([key, build]) => {
    const fallback = DEFAULTS[key as SettingKey];
    return [key, fallback === null ? z.optional(build()) : z._default(build(), fallback)];
  });
  return z.strictObject({ $schema: z.optional(z.string()), ...Object.fromEntries(keys) });
}

/** The text of each published schema, by file name. */
export function schemaFiles(): Record<string, string> {
  const schemas = {
    settings: ["Plain Speak settings", settingsSchema()],
    decision: ["Plain Speak decision", decisionSchema],
    output: ["Plain Speak output record", outputSchema],
    inbox: ["Plain Speak inbox line", inboxSchema],
    watch: ["Plain Speak watch line", watchSchema],
  } as const;
  return Object.fromEntries(
    Object.entries(schemas).map(([name, [title, schema]]) => [
      `${name}.schema.json`,
      `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: "input" }) }, null, 2)}\n`,
    ]),
  );
}

if (import.meta.main) {
  for (const [name, text] of Object.entries(schemaFiles())) {
    Deno.writeTextFileSync(new URL(`../schemas/${name}`, import.meta.url), text);
  }
}
