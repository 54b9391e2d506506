import { runWithTypedArguments } from "../platform/typed_arguments.ts";
import { run } from "./run.ts";

Deno.exit(await runWithTypedArguments(run));
