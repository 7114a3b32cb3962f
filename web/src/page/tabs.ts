import { batch, signal } from "@preact/signals";
import type { Place } from "../engine/types.ts";
import { withValuesFrom } from "../values.ts";
import { distinct, fileOf, filesOf, hasText, sideOf, withFiles, type InputFile, type Side } from "../work.ts";
import type { Session } from "./session.ts";

/** Which file of each side is in its editor, and the ways to add and close one. */
export class Tabs {
  /** The side of an update that is on top, where there is room for only one. */
  readonly side = signal<Side>("text");
  readonly #chosen = signal<Record<Side, string>>({ text: "", old: "" });
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The file in a side's editor. Reading it subscribes to changes. */
  shown(side: Side): InputFile | undefined {
    return fileOf(this.#session.work.value, side, this.#chosen.value[side]);
  }

  /** Whether a place is in a file on show. A side's only file has no name in a report. */
  shows(place: Place): boolean {
    return !place.file || place.file === this.shown(sideOf(place))?.name;
  }

  /** Turns to a file, and on the other side of an update to the file of the same name, if there is one. */
  show(side: Side, name = this.#chosen.peek()[side]): void {
    const choose = (each: Side) => (fileOf(this.#session.work.peek(), each, name)?.name === name ? name : this.#chosen.peek()[each]);
    batch(() => {
      this.side.value = side;
      this.#chosen.value = { text: choose("text"), old: choose("old") };
    });
  }

  /** Turns to an empty file, which is added unless there is one of that name. */
  add(side: Side, name: string): void {
    const work = this.#session.work.peek();
    if (filesOf(work, side).some((file) => file.name === name && !hasText(file.text))) return this.show(side, name);
    const files = distinct([...filesOf(work, side), { name, text: "" }]);
    batch(() => {
      this.#session.edit(withFiles(work, side, files));
      this.show(side, files.at(-1)?.name);
    });
  }

  /** Takes one of several files out. The draft that had it stays in saved work. */
  close(side: Side, file: InputFile): void {
    const session = this.#session;
    const before = session.work.peek();
    const files = filesOf(before, side);
    const index = files.indexOf(file);
    if (hasText(file.text)) session.library.claim.release();
    session.edit(withFiles(before, side, files.toSpliced(index, 1)));
    if (!hasText(file.text)) return;
    // The next change to any text withdraws the offer, so the files are still these.
    const run = () => session.edit(withValuesFrom(withFiles(session.work.peek(), side, files), before));
    session.notices.show({ text: `Closed ${file.name}.`, action: { label: "Undo", run } });
  }
}
