import { useSignal } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Summary } from "../saved/entry.ts";
import { listed, verdictWords } from "../words.ts";

interface Props {
  entry: Summary;
  /** The ids of the attachments whose contents are stored. */
  kept: string[];
  onOpen(): void;
  onRename(name: string): void;
  onDelete(): void;
}

export function SavedEntry({ entry, kept, onOpen, onRename, onDelete }: Props) {
  const renaming = useSignal(false);
  const id = useId();
  const { name, verdict, updated, attached = [] } = entry;
  const lost = attached.filter((attachment) => !kept.includes(attachment.id));
  const rename = (newName: string) => {
    renaming.value = false;
    onRename(newName);
  };
  if (renaming.value) {
    return (
      <li class="choice">
        <NameForm label="New name" initial={name} onName={rename} onCancel={() => (renaming.value = false)} />
      </li>
    );
  }
  return (
    <li class="choice saved-entry">
      <button type="button" class="saved-open" title={name} aria-labelledby={`${id}-name`} aria-describedby={`${id}-facts`} onClick={onOpen}>
        <span id={`${id}-name`} class="saved-name">
          {name || "Untitled"}
        </span>
        <small id={`${id}-facts`}>
          {verdict && <span class={`verdict-name ${verdict}`}>{verdictWords[verdict]?.title}</span>}
          {attached.length > 0 && `${listed((lost.length > 0 ? lost : attached).map((attachment) => attachment.name))} ${lost.length > 0 ? "not kept" : "kept"}, `}
          {new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </small>
      </button>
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
        <button type="button" class="button" data-cancel onClick={onCancel}>
          Cancel
        </button>
      )}
    </form>
  );
}
