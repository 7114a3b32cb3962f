import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  multiple?: boolean;
  quiet?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function FileButton({ multiple, quiet, onFiles, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    // Without this, choosing the same file again would fire no event.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={quiet ? "button quiet" : "button"} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" multiple={multiple} hidden onChange={take} />
    </>
  );
}
