import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  multiple?: boolean;
  /** Set to choose a folder, and get every file under it. */
  folder?: boolean;
  quiet?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function FileButton({ multiple, folder, quiet, onFiles, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    // Without this, choosing the same file again would fire no event.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={quiet ? "button quiet" : "button"} onClick={() => input.current && Object.assign(input.current, { webkitdirectory: folder }).click()}>
        {children}
      </button>
      <input ref={input} type="file" multiple={multiple} hidden onChange={take} />
    </>
  );
}
