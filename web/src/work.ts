import type { Options, PageReport, Place, Request, Switch } from "./engine/types.ts";

/** One text of the input. Its name may be a path, and is empty for text that was only pasted or typed. */
export interface InputFile {
  name: string;
  text: string;
}

/** A large file that is checked beside the others. Its contents are stored apart. One that a link could not hold has no id and no size. */
export interface Attachment {
  id: string;
  name: string;
  size: number;
}

/** A file or a folder that was left out when a folder was opened. */
export interface Skipped {
  file: string;
  reason: string;
}

/** What the page checks, and what links and saved work carry. A side has at least one file, and several have distinct names. */
export interface Work {
  files: InputFile[];
  /** The objects as they were before. Set, even if blank, for an update. */
  old?: InputFile[];
  /** Neither list is ever empty. */
  attachments?: Attachment[];
  skipped?: Skipped[];
  options: Options;
}

/** Work of one nameless text a side, as samples, embeds and version 1 of the formats hold it. */
export interface PlainWork {
  text: string;
  old?: string;
  options: Options;
}

/** The files that are about to be applied, or an update's old ones. */
export type Side = "text" | "old";

/** The limit on the text of a link or an editor, in bytes. */
export const maxTextBytes = 16 * 1024 * 1024;

/** The engine's limit on an input. Files past it are refused unread. */
export const maxFileBytes = 256 * 1024 * 1024;

export const pasted = (text: string): InputFile[] => [{ name: "", text }];

export const plainWork = ({ text, old, options }: PlainWork): Work => ({ files: pasted(text), old: old === undefined ? undefined : pasted(old), options });

export const emptyWork = plainWork({ text: "", options: {} });

export const hasText = (text: string | undefined): text is string => text !== undefined && /\S/.test(text);

export const anyText = (files: InputFile[] = []) => files.some(({ text }) => hasText(text));

export const allFiles = (work: Work) => [...work.files, ...(work.old ?? [])];

export const hasInput = (work: Work) => anyText(work.files) || work.attachments !== undefined;

export const isBlank = (work: Work) => !hasInput(work) && !anyText(work.old);

export const withAttachments = (work: Work, attachments: Attachment[]): Work => ({ ...work, attachments: attachments.length > 0 ? attachments : undefined });

export const sideOf = (place: Place): Side => (place.old ? "old" : "text");

export const filesOf = (work: Work, side: Side) => (side === "old" ? (work.old ?? []) : work.files);

export const withFiles = (work: Work, side: Side, files: InputFile[]): Work => (side === "old" ? { ...work, old: files } : { ...work, files });

/** The file of that name, or else the side's first. */
export const fileOf = (work: Work, side: Side, name = "") => filesOf(work, side).find((file) => file.name === name) ?? filesOf(work, side)[0];

export const textOf = (work: Work, side: Side, name = "") => fileOf(work, side, name)?.text ?? "";

export function withText(work: Work, side: Side, text: string, name = ""): Work {
  const changed = fileOf(work, side, name);
  return withFiles(work, side, changed ? filesOf(work, side).map((file) => (file === changed ? { ...file, text } : file)) : pasted(text));
}

/** The text, if the work has only one to apply. Only such a text can be an error message. */
export const onlyText = ({ files }: Work) => (files.length === 1 ? files[0]?.text : undefined);

/** Gives each of several files a name that no earlier one has. */
export function distinct(files: InputFile[]): InputFile[] {
  if (files.length < 2) return files;
  const taken = new Set<string>();
  return files.map((file) => {
    const wanted = file.name || "pasted.yaml";
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = wanted.replace(/(\.\w+)?$/, `-${n}$1`);
    taken.add(name);
    return name === file.name ? file : { ...file, name };
  });
}

/** Reads the files of a link or a saved entry, or returns undefined if they are not that. */
export function readFiles(value: unknown): InputFile[] | undefined {
  const isFile = (file?: Partial<InputFile>) => typeof file?.name === "string" && typeof file.text === "string";
  return Array.isArray(value) && value.length > 0 && value.every(isFile) ? distinct(value.map(({ name, text }: InputFile) => ({ name, text }))) : undefined;
}

/** Reads the skipped files of a link. */
export function readSkipped(value: unknown): Skipped[] | undefined {
  const isSkipped = (entry?: Partial<Skipped>) => typeof entry?.file === "string" && typeof entry.reason === "string";
  return Array.isArray(value) && value.length > 0 && value.every(isSkipped) ? value.map(({ file, reason }: Skipped) => ({ file, reason })) : undefined;
}

/** The report with the files that the engine was never given. */
export function withSkipped(report: PageReport, { skipped = [] }: Work): PageReport {
  return { ...report, notChecked: [...report.notChecked, ...skipped.map(({ file, reason }) => ({ file, line: 0, object: -1, reason: `${file}: ${reason}` }))] };
}

export function toRequest(work: Work, siteURL: string): Request {
  // A place names its file only where there is a choice.
  const sent = (files: InputFile[]) => (files.length > 1 ? files : files.flatMap(({ text }) => pasted(text)));
  return { ...work.options, files: sent(work.files), old: work.old && sent(work.old), attachments: work.attachments, siteURL };
}

/** The options after a finding's offer to check with another release or gate. */
export function switched(options: Options, offer: Switch): Options {
  return {
    ...options,
    jobsetVersion: offer.jobsetVersion ?? options.jobsetVersion,
    kueueVersion: offer.kueueVersion ?? options.kueueVersion,
    releases: offer.releases ? { ...options.releases, ...offer.releases } : options.releases,
    featureGates: { ...options.featureGates, ...offer.featureGates },
  };
}
