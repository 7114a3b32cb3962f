import { count } from "../words.ts";
import { hasText, maxTextBytes, type Side } from "../work.ts";
import type { Session } from "./session.ts";

/** Several texts as one, each a document of its own. */
const joined = (texts: string[]) => texts.map((text) => `---\n${text}${text.endsWith("\n") ? "" : "\n"}`).join("");

async function read(files: File[]): Promise<string> {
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
  return texts.length === 1 ? texts.join("") : joined(texts);
}

/** Puts files in an editor, and offers to keep the text that was there too. */
export function openFiles(session: Session, files: File[], side: Side): Promise<void> {
  return session.attempt(async () => {
    const text = await read(files);
    const previous = session.work.peek()[side];
    session.edit({ [side]: text }, "replaced");
    const keepBoth = (other: string) => session.edit({ [side]: joined([other, session.work.peek()[side] ?? ""]) }, "inserted");
    session.notice.value = {
      text: `Opened ${files.length === 1 ? files[0]?.name : count(files.length, "file")}.`,
      action: hasText(previous) ? { label: "Keep the previous text too", run: () => keepBoth(previous) } : undefined,
    };
  });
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
