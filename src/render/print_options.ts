export { type PrintOptions, sideOf } from "./showing.ts";
