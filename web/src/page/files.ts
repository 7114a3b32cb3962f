import { withValuesFrom } from "../values.ts";
import { count } from "../words.ts";
import { distinct, filesOf, hasText, maxTextBytes, withFiles, type InputFile, type Side, type Work } from "../work.ts";
import { attach, attaching, refusePastLimit } from "./attach.ts";
import { openDropped } from "./folder.ts";
import { readFile, type ReadFile } from "./reading.ts";
import type { Session } from "./session.ts";

async function read(file: File, side: Side): Promise<ReadFile> {
  const opened = await readFile(file.name, file).catch((cause: unknown) => {
    throw new Error(`Nothing was opened: ${file.name} cannot be read.`, { cause });
  });
  if (opened.text.includes("\0")) throw new Error(`Nothing was opened: ${file.name} is not UTF-8 text. If it is UTF-16, save it as UTF-8.`);
  if (side === "text" || !opened.large) return opened;
  if (file.size > maxTextBytes) throw new Error(`Nothing was opened: a file in Before can be at most ${maxTextBytes / 2 ** 20} MiB.`);
  return { ...opened, large: false, text: await opened.contents.text() };
}

/** Makes the files a side's tabs, and offers to keep the text that was there too. Large files are attached, and replace no text. */
export function openFiles(session: Session, files: File[], side: Side): Promise<void> {
  return session.attempt(async () => {
    if (files.length === 0) return;
    refusePastLimit(files);
    const all = await Promise.all(files.map((file) => read(file, side)));
    const large = all.filter((file) => file.large);
    const opened = distinct(all.filter((file) => !file.large).map(({ name, text }) => ({ name, text })));
    if (opened.length === 0) return attach(session, large);

    const before = session.work.peek();
    const previous = side === "text" && session.messageInEditor() ? [] : filesOf(before, side).filter(({ text }) => hasText(text));
    const { work, store } = attaching(session, withFiles(side === "text" ? { ...before, skipped: undefined } : before, side, opened), large);
    session.edit(work, "replaced");
    store();
    const keepBoth = () => session.edit(withValuesFrom(withEarlierFiles({ ...session.work.peek(), skipped: before.skipped }, side, previous), before));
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

/** Opens files and folders that are dropped anywhere on the page. It listens before CodeMirror, which would insert them at the pointer. */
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
    const entries = [...(dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) void openFiles(session, [...(dataTransfer?.files ?? [])], before ? "old" : "text");
    else if (before) session.notices.show({ text: "Nothing was opened: Before takes files, not a folder.", problem: true });
    else void openDropped(session, entries);
  });
}
