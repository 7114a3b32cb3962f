import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Summary } from "../saved/entry.ts";
import { verdictWords } from "../words.ts";

interface Props {
  entry: Summary;
  onOpen(): void;
  onRename(name: string): void;
  onDelete(): void;
}

export function SavedEntry({ entry, onOpen, onRename, onDelete }: Props) {
  const renaming = useSignal(false);
  const { name, verdict, updated } = entry;
  if (renaming.value) {
    return (
      <li class="choice">
        <NameForm label="New name" initial={name} onName={onRename} onCancel={() => (renaming.value = false)} />
      </li>
    );
  }
  return (
    <li class="choice saved-entry">
      <button type="button" class="jump" onClick={onOpen}>
        {name || "Untitled"}
      </button>
      {verdict && <span class={`verdict-name ${verdict}`}>{verdictWords[verdict]?.title}</span>}
      <span class="aside">{new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span>
      <button type="button" class="button quiet" aria-label={`Rename ${name}`} onClick={() => (renaming.value = true)}>
        Rename
      </button>
      <button type="button" class="button quiet" aria-label={`Delete ${name}`} onClick={onDelete}>
        Delete
      </button>
    </li>
  );
}

interface NameProps {
  label: string;
  initial?: string;
  disabled?: boolean;
  onName(name: string): void;
  onCancel?(): void;
}

export function NameForm({ label, initial = "", disabled, onName, onCancel }: NameProps) {
  const name = useSignal(initial);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (initial) input.current?.select();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(name.value.trim());
    name.value = initial;
  };
  return (
    <form class="name-form" onSubmit={submit}>
      <input
        ref={input}
        class="field"
        aria-label={label}
        placeholder={label}
        required
        pattern=".*\S.*"
        maxlength={120}
        autofocus
        disabled={disabled}
        value={name.value}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
      <button class="button primary" disabled={disabled}>
        Save
      </button>
      {onCancel && (
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
      )}
    </form>
  );
}
