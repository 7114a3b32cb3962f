import { FileButton } from "../ui/FileButton.tsx";
import { anyText, type Side } from "../work.ts";
import type { Editors } from "./editors.ts";
import { openFiles } from "./files.ts";
import type { Session } from "./session.ts";
import "./update.css";

/** The names of an update's two editors. On a phone they are tabs. */
export function UpdateHead({ session, editors }: { session: Session; editors: Editors }) {
  const work = session.work.value;
  const { files, old } = work;
  if (old === undefined) return null;
  const name = (side: Side, title: string, meaning: string) => (
    <>
      <span class="side-name">
        <strong>{title}</strong> <span class="muted">{meaning}</span>
      </span>
      <button type="button" class="side-tab" aria-pressed={editors.tabs.side.value === side} onClick={() => editors.tabs.show(side)}>
        {title}
      </button>
    </>
  );
  return (
    <div class={anyText(old) ? "update-head" : "update-head unfilled"}>
      <div>
        {name("old", "Before", "in the cluster now")}
        <span class="spacer" />
        {!anyText(old) && anyText(files) && (
          <button type="button" class="button quiet" onClick={() => session.edit({ ...work, old: files.map((file) => ({ ...file })) })}>
            Copy from After
          </button>
        )}
        <FileButton multiple quiet onFiles={(files) => void openFiles(session, files, "old")}>
          Open<span class="visually-hidden"> as Before</span>
        </FileButton>
      </div>
      <div>{name("text", "After", "about to be applied")}</div>
    </div>
  );
}
