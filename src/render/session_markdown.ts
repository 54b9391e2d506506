export { printPieces as turnPieces, sessionMarkdown } from "./copy.ts";
