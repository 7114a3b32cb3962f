import { withValuesFrom } from "../values.ts";
import { count } from "../words.ts";
import { distinct, filesOf, hasText, maxTextBytes, withFiles, type InputFile, type Side, type Work } from "../work.ts";
import type { Session } from "./session.ts";

async function read(files: File[]): Promise<InputFile[]> {
  if (files.reduce((size, file) => size + file.size, 0) > maxTextBytes) {
    throw new Error(`Nothing was opened: at most ${maxTextBytes / 2 ** 20} MiB of text can be checked.`);
  }
  const texts = await Promise.all(
    files.map((file) =>
      file.text().catch((cause: unknown) => {
        throw new Error(`Nothing was opened: ${file.name} cannot be read. If it is a folder, choose the files in it.`, { cause });
      }),
    ),
  );
  const binary = files.find((_, i) => texts[i]?.includes("\0"));
  if (binary) throw new Error(`Nothing was opened: ${binary.name} is not UTF-8 text. If it is UTF-16, save it as UTF-8.`);
  return distinct(files.map((file, i) => ({ name: file.webkitRelativePath || file.name, text: texts[i] ?? "" })));
}

/** Makes the files a side's tabs, and offers to keep the text that was there too. */
export function openFiles(session: Session, files: File[], side: Side): Promise<void> {
  return session.attempt(async () => {
    if (files.length === 0) return;
    const opened = await read(files);
    const before = session.work.peek();
    const previous = side === "text" && session.messageInEditor() ? [] : filesOf(before, side).filter(({ text }) => hasText(text));
    session.edit(withFiles(before, side, opened), "replaced");
    const keepBoth = () => session.edit(withValuesFrom(withEarlierFiles(session.work.peek(), side, previous), before));
    session.notices.show({
      text: `Opened ${files.length === 1 ? files[0]?.name : count(files.length, "file")}.`,
      action: previous.length > 0 ? { label: "Keep the previous text too", run: keepBoth } : undefined,
      lasting: true,
    });
  });
}

/** Puts files before a side's own, which keep their names. */
function withEarlierFiles(work: Work, side: Side, earlier: InputFile[]): Work {
  const own = filesOf(work, side);
  const all = distinct([...own, ...earlier]);
  return withFiles(work, side, [...all.slice(own.length), ...all.slice(0, own.length)]);
}

/** Opens files that are dropped anywhere on the page. It listens before CodeMirror, which would insert them at the pointer. */
export function acceptDrops(session: Session): void {
  const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      handle(event);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", () => {});
  onFiles("dragleave", () => {});
  onFiles("drop", ({ dataTransfer, target }) => {
    const before = target instanceof Element && target.closest(".cm-mergeViewEditor:first-child");
    void openFiles(session, [...(dataTransfer?.files ?? [])], before ? "old" : "text");
  });
}
