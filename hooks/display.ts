import { displayHook } from "../src/hook/display.ts";
import { runGuarded } from "../src/hook/run.ts";

runGuarded(displayHook);
