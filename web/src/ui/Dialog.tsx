import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon.tsx";
import "./dialog.css";

interface Props {
  title: string;
  /** The button's content, if it is not the title. */
  label?: ComponentChildren;
  children(close: () => void): ComponentChildren;
}

/** A button and the modal dialog that it opens. The content is made anew each time. */
export function DialogButton({ title, label = title, children }: Props) {
  const open = useSignal(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  useLayoutEffect(() => {
    if (open.value) dialog.current?.showModal();
  }, [open.value]);
  return (
    <>
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => (open.value = true)}>
        {label}
      </button>
      {open.value && (
        <dialog ref={dialog} aria-label={title} onClose={() => (open.value = false)} onMouseDown={({ target }) => target === dialog.current && close()}>
          <div class="dialog-head">
            <h2>{title}</h2>
            <button type="button" class="button quiet" aria-label="Close" onClick={close}>
              <Icon name="failed" />
            </button>
          </div>
          {children(close)}
        </dialog>
      )}
    </>
  );
}
