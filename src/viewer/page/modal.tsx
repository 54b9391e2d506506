import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** A line under the title. */
  about: string;
  children: ComponentChildren;
  onClose(): void;
}

/** A modal dialog. Its Close button, Escape or a click outside closes it. */
export function Modal({ title, about, children, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (): void => dialog.current!.close();
  return (
    <dialog
      ref={dialog}
      aria-labelledby="dialog-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        <button type="button" class="quiet" onClick={close}>Close</button>
        <p class="aside">{about}</p>
      </div>
      {children}
    </dialog>
  );
}
