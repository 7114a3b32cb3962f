import { historyField } from "@codemirror/commands";
import type { EditorState, Extension } from "@codemirror/state";
import type { InputFile, Side } from "../work.ts";

/** What an editor starts from. */
export interface Start {
  text: string;
  extension: Extension;
  selection?: EditorState["selection"];
}

/** Each file's undo history and cursor, which outlast its editor: one is made anew for another tab, and for Create and Update. */
export class UndoMemory {
  readonly #states = new Map<string, EditorState>();

  remember(side: Side, name: string, state: EditorState): void {
    this.#states.set(`${side}/${name}`, state);
  }

  has(side: Side, name: string): boolean {
    return this.#states.has(`${side}/${name}`);
  }

  /** A history fits only the text that it was left with, so the editor starts from that, even if the file has changed since. */
  recall(side: Side, file: InputFile): Start {
    // A nameless file gets its name when a second one joins it.
    const nameless = this.#states.get(`${side}/`);
    const state = nameless?.doc.eq(nameless.toText(file.text)) ? nameless : this.#states.get(`${side}/${file.name}`);
    if (!state) return { text: file.text, extension: [] };
    const text = state.doc.eq(state.toText(file.text)) ? file.text : state.doc.toString();
    return { text, extension: historyField.init(() => state.field(historyField)), selection: state.selection };
  }

  /** Forgets the files that are gone. */
  retain(side: Side, files: InputFile[]): void {
    const kept = new Set(files.map(({ name }) => `${side}/${name}`));
    for (const key of this.#states.keys()) {
      if (key.startsWith(`${side}/`) && !kept.has(key)) this.#states.delete(key);
    }
  }

  clear(): void {
    this.#states.clear();
  }
}
