/** A number with its noun, as in "3 tools". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What to say of records that could not be read. */
export function tornNotice(count: number): string {
  return `Skipped ${counted(count, "damaged record")}, most likely cut off in mid-write.`;
}
