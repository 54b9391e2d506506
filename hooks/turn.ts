import { runGuarded } from "../src/hook/run.ts";
import { turnHook } from "../src/hook/turn.ts";

runGuarded(turnHook);
