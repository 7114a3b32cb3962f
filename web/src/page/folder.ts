// A folder is read by the command line's rules, which the engine holds: which files are wanted, and which of those are manifests.

import { withUsedValues } from "../values.ts";
import { count, listed } from "../words.ts";
import { pasted, type Skipped } from "../work.ts";
import { attaching, refusePastLimit } from "./attach.ts";
import { readFile } from "./reading.ts";
import type { Session } from "./session.ts";

/** A file by its path, which starts with the name of what was dropped or chosen. */
interface Found {
  name: string;
  file(): Promise<File>;
}

/** The items that the engine has a use for. The name of a folder ends with a slash. */
async function wanted<T extends { name: string }>(session: Session, items: T[]): Promise<T[]> {
  const needs = await session.engine.call("folderNeeds", items.map(({ name }) => name.slice(name.indexOf("/") + 1)));
  return items.filter((_, i) => needs[i]);
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

/** Goes a level at a time, so that it never enters a folder such as node_modules. */
async function walk(session: Session, entries: FileSystemEntry[]): Promise<Found[]> {
  if (entries.length === 0) return [];
  const level = await wanted(session, entries.map((entry) => ({ entry, name: entry.fullPath.slice(1) + (entry.isDirectory ? "/" : "") })));
  const below = await Promise.all(level.filter(({ entry }) => entry.isDirectory).map(({ entry }) => childrenOf(entry as FileSystemDirectoryEntry)));
  const files = level
    .filter(({ entry }) => entry.isFile)
    .map(({ entry, name }) => ({ name, file: () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) }));
  return [...files, ...(await walk(session, below.flat()))];
}

export const openDropped = (session: Session, entries: FileSystemEntry[]) => open(session, () => walk(session, entries));

export const openChosen = (session: Session, files: File[]) =>
  open(session, () => wanted(session, files.map((file) => ({ name: file.webkitRelativePath, file: async () => file }))));

function open(session: Session, find: () => Promise<Found[]>): Promise<void> {
  return session.attempt(async () => {
    const clearings = session.library.catchUp();
    session.notices.show({ text: "Reading the folder…" });
    const unreadable: Skipped[] = [];
    const reading = (await find()).map(({ name, file }) =>
      file()
        .then((contents) => readFile(name, contents))
        .catch(() => (unreadable.push({ file: name, reason: "It was skipped, as it cannot be read." }), [])),
    );
    const read = new Map((await Promise.all(reading)).flat().map((file) => [file.name, file]));
    const folder = await session.engine.call("sortFolder", [...read.values()].map(({ name, text }) => ({ name, text })));
    if (clearings !== session.library.catchUp()) return;

    const manifests = folder.manifests.flatMap((name) => read.get(name) ?? []);
    const skipped = [...folder.skipped.map((entry) => (read.get(entry.file)?.large ? { ...entry, reason: largeReason } : entry)), ...unreadable];
    if (manifests.length === 0) throw new Error(`Nothing was opened: the folder has no manifest to check. ${skipped[0]?.reason ?? ""}`);
    refusePastLimit(manifests.map(({ contents }) => contents));
    const tabs = manifests.filter(({ large }) => !large).map(({ name, text }) => ({ name, text }));
    const options = folder.settings ?? { ...session.work.peek().options, values: undefined, ignore: undefined };
    const opened = withUsedValues({ files: tabs.length > 0 ? tabs : pasted(""), options, skipped: skipped.length > 0 ? skipped : undefined });
    const { work, store } = attaching(session, opened, manifests.filter(({ large }) => large));
    session.adopt(work);
    store();

    const said = [`Opened ${count(manifests.length, "manifest")}`, ...(folder.settings ? ["took the settings of .jobsetcheck.yaml"] : [])];
    session.notices.show({ text: `${listed(said)}.${skipped.length > 0 ? " What was skipped is under Not checked." : ""}` });
  });
}

/** The engine saw only its start, so cannot say whether the whole parses. */
const largeReason = "This large file was skipped, as its start is not that of a manifest to check. To check it anyway, open it by itself.";
