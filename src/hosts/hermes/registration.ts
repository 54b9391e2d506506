import { unlessMissing } from "../../base/files.ts";
import {
  commandsFor,
  isOurCommand,
  keepingApproval,
  TIMEOUT_SECONDS,
} from "../shared/settings/command.ts";
import { peek } from "../shared/settings/peek.ts";
import { readYaml, type YamlHook, yamlHooksEditor } from "../shared/settings/yaml_hooks.ts";
import { objectOf, objectsOf } from "../../base/json.ts";
import type { Problem, Registration, Scope } from "../registration.ts";
import { hermesDir } from "./folder.ts";

const EVENTS = { pre_llm_call: "prompt", pre_verify: "stop", post_llm_call: "stop" };

const HOST = { host: "hermes", windowsShell: "none" } as const;

function entries(scope: Scope): Record<string, YamlHook> {
  return Object.fromEntries(
    commandsFor(HOST, EVENTS, scope)
      .map(({ event, command }) => [event, { command, timeout: TIMEOUT_SECONDS }]),
  );
}

function isOn(value: unknown): boolean {
  return /^\s*(1|true|yes|on)\s*$/i.test(String(value));
}

/** Hermes ties an approval to the event and the command's exact text. We never write one. */
function isApproved({ env, platform }: Scope): boolean {
  const home = hermesDir(env, platform);
  const config = unlessMissing(() => Deno.readTextFileSync(`${home}/config.yaml`), "");
  if (isOn(env.get("HERMES_ACCEPT_HOOKS")) || isOn(readYaml(config).hooks_auto_accept)) return true;
  const approvals = objectsOf(peek(`${home}/shell-hooks-allowlist.json`).approvals);
  return Object.entries(objectOf(readYaml(config).hooks)).every(([event, hooks]) =>
    objectsOf(hooks).filter(({ command }) => isOurCommand(command)).every(({ command }) =>
      approvals.some((approval) => approval.event === event && approval.command === command)
    )
  );
}

function diagnose({ env }: Scope): Problem[] {
  if (!isOn(env.get("HERMES_SAFE_MODE"))) return [];
  return [{ cause: "safe mode runs no hooks", fix: "unset HERMES_SAFE_MODE" }];
}

/** Hermes takes hooks from the `config.yaml` of its home alone. Each profile is such a home. */
export const registration: Registration = {
  commands: ["hermes"],
  windowsShell: HOST.windowsShell,
  shell: { programs: ["hermes"] },
  folder: hermesDir,
  file: ({ env, project, platform }) => project ? null : `${hermesDir(env, platform)}/config.yaml`,
  nextStep: 'start Hermes in a terminal and answer "y" to its three "Allow this hook" questions.',
  profiles: { variable: "HERMES_HOME" },
  isApproved,
  diagnose,
  ...keepingApproval(yamlHooksEditor(entries)),
};
