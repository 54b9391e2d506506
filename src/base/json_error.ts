import { type ParseError, printParseErrorCode } from "jsonc-parser";

const CAUSES: Readonly<Record<string, string>> = {
  InvalidCommentToken: "a comment, which is not allowed in this file,",
  InvalidSymbol: "text without straight double quotes",
  PropertyNameExpected: "a comma too many or a missing name",
  ValueExpected: "a comma too many or a missing value",
  ColonExpected: "a missing colon",
  CommaExpected: "a missing comma",
  CloseBraceExpected: "a missing }",
  CloseBracketExpected: "a missing ]",
  UnexpectedEndOfString: "a missing closing quote",
  InvalidEscapeCharacter: "a backslash that is not doubled",
};

/** What is wrong with a JSON text, and where, in everyday words. */
export function describeJsonError(text: string, { error, offset }: ParseError): string {
  const cause = CAUSES[printParseErrorCode(error)] ?? "something unexpected";
  return `not valid JSON: ${cause} on line ${text.slice(0, offset).split("\n").length}`;
}
