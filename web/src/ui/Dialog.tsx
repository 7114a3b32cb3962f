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

/** Empties the filter in use, or else presses a button marked data-cancel. It reports whether there was either. */
function closeInnermost(dialog: HTMLDialogElement): boolean {
  const filter = dialog.querySelector<HTMLInputElement>("input[type=search]:focus");
  if (filter?.value) {
    filter.value = "";
    filter.dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }
  const cancel = dialog.querySelector<HTMLElement>(":focus-within > [data-cancel]") ?? dialog.querySelector<HTMLElement>("[data-cancel]");
  cancel?.click();
  return cancel !== null;
}

/** A button and the modal dialog that it opens. The content is made anew each time. */
export function DialogButton({ title, label = title, children }: Props) {
  const open = useSignal(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.isComposing && dialog.current && closeInnermost(dialog.current)) event.preventDefault();
  };
  useLayoutEffect(() => {
    if (open.value) dialog.current?.showModal();
  }, [open.value]);
  return (
    <>
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => (open.value = true)}>
        {label}
      </button>
      {open.value && (
        <dialog
          ref={dialog}
          aria-label={title}
          onClose={() => (open.value = false)}
          onKeyDown={onKeyDown}
          onMouseDown={({ target }) => target === dialog.current && close()}
        >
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
