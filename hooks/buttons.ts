import { buttonsHook } from "../src/hook/buttons.ts";
import { runGuarded } from "../src/hook/run.ts";

await runGuarded(buttonsHook);
