import type { Question } from "./types.ts";

/** Stored questions with their numbers. Records of 0.1.0 have none, and count by position. */
export function numbered(
  questions: (Omit<Question, "number"> & { number?: number })[],
): Question[] {
  return questions.map((question, index) => ({ number: index + 1, ...question }));
}
