import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import "./command.css";

/** A command to run in a terminal, with a button that copies it. */
export function Command({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  const outcome = useSignal<{ text: string; copied: boolean } | undefined>(undefined);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = { text, copied: true };
    } catch {
      // A frame, or a page on plain HTTP, has no clipboard.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      outcome.value = { text, copied: false };
    }
  };
  const copied = outcome.value?.text === text ? outcome.value.copied : undefined;
  return (
    <div class="command">
      <code ref={code}>{text}</code>
      <button type="button" class="button" onClick={() => void copy()}>
        Copy<span class="visually-hidden"> the command</span>
      </button>
      <small role="status">{copied !== undefined && (copied ? "Copied." : "The browser did not allow copying, so the command is selected.")}</small>
    </div>
  );
}
