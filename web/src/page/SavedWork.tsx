import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Entry, Summary } from "../saved/entry.ts";
import { FileButton } from "../ui/FileButton.tsx";
import { count, reasonOf } from "../words.ts";
import { isBlank } from "../work.ts";
import { NameForm, SavedEntry } from "./SavedEntry.tsx";
import type { Session } from "./session.ts";
import { download } from "./share.ts";
import "./saved.css";

const maxImportBytes = 64 * 1024 * 1024;
const clearQuestion = "Delete all saved work, and empty the editor in every tab? This cannot be undone.";

/** Named saves and recent checks. */
export function SavedWork({ session, onOpen }: { session: Session; onOpen(): void }) {
  const { library, keeper } = session;
  const entries = useSignal<Summary[] | undefined>(undefined);
  const outcome = useSignal("");
  /** What was deleted since the dialog opened, oldest first. */
  const deleted = useSignal<Entry[]>([]);
  const list = useRef<HTMLDivElement>(null);

  const refresh = async () => {
    const clearings = library.catchUp();
    const [listed] = await Promise.all([library.list(), library.attachments.refresh()]);
    if (clearings === library.catchUp()) entries.value = listed;
  };
  useEffect(() => {
    const opened = library.clearings.peek();
    const onFocus = () => void refresh();
    addEventListener("focus", onFocus);
    const subscriptions = [
      session.engine.status.subscribe(({ state }) => (state === "ready" || !entries.peek()) && void refresh()),
      // Whichever tab cleared everything, this dialog must neither show nor restore any of it.
      library.clearings.subscribe((clearings) => {
        if (clearings !== opened) [entries.value, deleted.value, outcome.value] = [[], [], ""];
      }),
    ];
    return () => {
      removeEventListener("focus", onFocus);
      for (const unsubscribe of subscriptions) unsubscribe();
      // Not before, as Undo must find the attachments too.
      void session.sweep();
    };
  }, []);

  /** Runs an action, lists the entries afresh, and says how it went. */
  const run = async (action: () => Promise<string>) => {
    const said = await action().catch((error: unknown) => `That did not work: ${reasonOf(error)}.`);
    await refresh();
    outcome.value = said;
    // The button that had the focus may be gone.
    setTimeout(() => document.activeElement === document.body && list.current?.focus());
  };
  const perform = (action: () => Promise<unknown>, success: string) => void run(() => action().then(() => success));

  const open = async (id: string) => {
    const entry = await library.get(id);
    session.adopt(entry.work, entry);
    onOpen();
  };
  const remove = async (id: string) => {
    const clearings = library.catchUp();
    // An entry that cannot be read can still be deleted.
    const entry = await library.get(id).catch(() => undefined);
    await library.delete(id);
    if (entry && clearings === library.catchUp()) deleted.value = [...deleted.value, entry];
  };
  const restore = async (entry: Entry) => {
    library.catchUp();
    if (!deleted.value.includes(entry)) throw new Error("everything was cleared meanwhile");
    deleted.value = deleted.value.filter((other) => other !== entry);
    await library.put(entry);
  };
  const importFile = async ([file]: File[]) => {
    if (!file || file.size > maxImportBytes) throw new Error(`an export can be ${maxImportBytes / 2 ** 20} MiB at most`);
    return `Imported ${count(await library.import(await file.text()), "new entry", "new entries")}.`;
  };
  const group = (heading: string, members: Summary[], whenEmpty: string) => (
    <section aria-label={heading}>
      <h3>{heading}</h3>
      {members.length === 0 && <p class="note">{whenEmpty}</p>}
      <ul>
        {members.map((entry) => (
          <SavedEntry
            key={entry.id}
            entry={entry}
            kept={library.attachments.kept.value}
            onOpen={() => perform(() => open(entry.id), "")}
            onRename={(name) => perform(() => library.rename(entry.id, name), `Saved as ${name}.`)}
            onDelete={() => perform(() => remove(entry.id), `Deleted ${entry.name}.`)}
          />
        ))}
      </ul>
    </section>
  );

  const work = session.work.value;
  const exported = entries.value?.some(({ attached }) => attached) ? "Exported, without the attachments." : "Exported.";
  const lastDeleted = deleted.value.at(-1);
  return (
    <>
      <div class="dialog-row">
        <NameForm
          label="Name for the work in the editor"
          disabled={isBlank(work)}
          onName={(name) => perform(() => keeper.saveAs(name, work, session.checker.answer.peek()), `Saved as ${name}.`)}
        />
      </div>
      <div class="dialog-list saved-list" ref={list} tabindex={-1}>
        {entries.value && (
          <>
            {group("Named", entries.value.filter(({ kind }) => kind === "named"), "Give work a name to keep it for good.")}
            {group("Recent", entries.value.filter(({ kind }) => kind !== "named"), "What you check is listed here.")}
          </>
        )}
      </div>
      <div class="dialog-row saved-foot">
        <p class="muted" role="status">
          {outcome.value || storageState(session)}
        </p>
        {lastDeleted && (
          <button type="button" class="button" onClick={() => perform(() => restore(lastDeleted), `Restored ${lastDeleted.name}.`)}>
            Undo
          </button>
        )}
        <button type="button" class="button" onClick={() => perform(async () => download("jobsetcheck-saved-work.json", await library.export()), exported)}>
          Export
        </button>
        <FileButton onFiles={(files) => void run(() => importFile(files))}>Import</FileButton>
        <button type="button" class="button danger" onClick={() => confirm(clearQuestion) && perform(() => library.clear(), "Everything is cleared.")}>
          Clear everything
        </button>
      </div>
    </>
  );
}

function storageState({ engine, library }: Session): string {
  if (library.outbox.problem.value) return "Saving does not work in this browser.";
  return engine.status.value.state === "failed" ? "Export and Import need the engine, which did not load." : "Kept in this browser only.";
}
