/** Whether one dotted version, such as `2.1.50`, is lower than another. */
export function isOlder(version: string, than: string): boolean {
  const parts = version.split(".");
  const differences = than.split(".").map((part, at) =>
    parseInt(parts[at] ?? "0") - parseInt(part)
  );
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}
