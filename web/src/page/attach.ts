// A large file is checked beside the editor's text, and never put into an editor.

import { newId } from "../saved/entry.ts";
import { distinct, maxFileBytes, withAttachments, type Attachment, type Work } from "../work.ts";
import type { Session } from "./session.ts";

/** From this size on, in bytes, a file is an attachment. */
export const attachFrom = 1024 * 1024;

export interface NamedBlob {
  name: string;
  contents: Blob;
}

/** Adds files to some work, in place of its attachments of the same names. Call `store` once the work is the draft. */
export function attaching(session: Session, work: Work, files: NamedBlob[]): { work: Work; store(): void } {
  const staying = (work.attachments ?? []).filter((attachment) => ![...files, ...work.files].some(({ name }) => name === attachment.name));
  const names = distinct([...work.files, ...[...staying, ...files].map(({ name }) => ({ name, text: "" }))]).slice(work.files.length + staying.length);
  const added = files.map(({ contents }, i) => ({ contents, attachment: { id: newId(), name: names[i]?.name ?? "", size: contents.size } }));
  const all = [...staying, ...added.map(({ attachment }) => attachment)];
  refusePastLimit(all);
  const store = () => {
    const { library } = session;
    const entryStored = library.outbox.secure();
    void Promise.all(added.map(({ attachment, contents }) => library.attachments.add(attachment.id, contents, entryStored))).then(() => session.sweep());
  };
  return { work: withAttachments(work, all), store };
}

export function refusePastLimit(files: { size: number }[]): void {
  if (files.reduce((total, { size }) => total + size, 0) > maxFileBytes) throw new Error(`Nothing was opened: at most ${maxFileBytes / 2 ** 20} MiB can be checked.`);
}

export function attach(session: Session, files: NamedBlob[]): void {
  const { work, store } = attaching(session, session.work.peek(), files);
  session.edit(work);
  store();
}

/** Takes an attachment out. The draft that had it stays in saved work. */
export function detach(session: Session, attachment: Attachment): void {
  const others = () => (session.work.peek().attachments ?? []).filter(({ id }) => id !== attachment.id);
  const wasReading = session.checker.reading.peek().includes(attachment.id);
  session.library.claim.release();
  session.edit(withAttachments(session.work.peek(), others()));
  // The engine has one thread, and so hears no request to stop.
  if (wasReading) session.engine.stop("you cancelled it");
  const run = () => session.edit(withAttachments(session.work.peek(), [...others(), attachment]));
  session.notices.show({ text: `Removed ${attachment.name}.`, action: { label: "Undo", run } });
}
