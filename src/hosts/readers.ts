import type { HostId } from "../transcript/model.ts";
import * as readers from "./reader_list.ts";
import type { HostReader } from "./shared/transcript/reader.ts";

/** Each host's transcript reader. */
export const READERS: Readonly<Record<HostId, HostReader>> = readers;
