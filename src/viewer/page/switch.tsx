import type { VNode } from "preact";

interface Props {
  label: string;
  on: boolean;
  set(on: boolean): void;
}

/** One labelled switch. */
export function Switch({ label, on, set }: Props): VNode {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={on} onChange={() => set(!on)} />
      {label}
    </label>
  );
}
