/** A whole number as in "1,000". `toLocaleString` would take 15 ms to load its data. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number with its noun, as in "3 tools". */
export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The notice about records that could not be read. */
export function tornNotice(count: number): string {
  return `Skipped ${counted(count, "damaged record")}, probably cut off while being written.`;
}
