// Which settings file an install or uninstall edits.

import { resolve } from "node:path";
import type { Env } from "../config/paths.ts";
import type { Registration, Scope } from "../hosts/registration.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { type HostId, isHostId } from "../transcript/model.ts";
import { allReceipts } from "./receipts.ts";

/** One host's settings file in one scope. */
export interface Target {
  host: HostId;
  registration: Registration;
  scope: Scope;
  file: string;
}

/** A host's target in a scope, or `null` if it has no such scope. */
export function targetOf(host: HostId, scope: Scope): Target | null {
  const registration = REGISTRATIONS[host];
  const named = registration.file(scope);
  if (!named) return null;
  // A profile's variable may be relative or end in a slash, so reuse the receipt's spelling.
  const file = resolve(named);
  const receipt = allReceipts(scope.env).find((other) => resolve(other.file) === file);
  return { host, registration, scope, file: receipt?.file ?? file };
}

/** The flags of `install` that choose a target. */
export function flagsFor({ host, scope }: Pick<Target, "host" | "scope">): string[] {
  return ["--host", host, ...scope.project ? ["--project"] : []];
}

/** Each file that an install on this machine has edited, in any profile or project. */
export function installedTargets(env: Env): Target[] {
  return allReceipts(env).filter(({ host }) => isHostId(host)).map(({ host, project, file }) => (
    { host, registration: REGISTRATIONS[host], scope: { env, project }, file }
  ));
}
