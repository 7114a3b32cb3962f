import type { StoredEntry, Summary } from "../saved/entry.ts";
import type { Completions, CursorRequest, Excerpt, Folder, Hover, Match, PageReport, Release, Report, Request } from "./types.ts";

/** The module's functions, each with its argument and its result. wasm/main_js.go defines them. */
export interface Methods {
  validate: [Request, PageReport];
  /** The Worker hands the contents on as bytes. */
  attach: [{ id: string; contents: Blob }, null];
  excerpt: [{ id: string; line: number }, Excerpt];
  folderNeeds: [string[], boolean[]];
  sortFolder: [Request["files"], Folder];
  releases: [null, Release[]];
  explain: [{ message: string; siteURL: string; report?: Report }, Match[]];
  looksLikeMessage: [string, boolean];
  complete: [CursorRequest, Completions];
  hover: [CursorRequest, Hover | null];
  listSaved: [null, Summary[]];
  getSaved: [string, StoredEntry];
  putSaved: [StoredEntry & { inUse: string[] }, null];
  deleteSaved: [string, null];
  clearSaved: [null, null];
  exportSaved: [null, { version: number; entries: StoredEntry[] }];
  importSaved: [string, number];
}

/** The same functions as the module defines them, with JSON for the argument and the result. */
export type Functions = Record<keyof Methods, (argument: string, bytes?: Uint8Array) => Promise<string>>;
export type Call = (method: keyof Methods, argument: string, bytes?: Uint8Array) => Promise<string>;

export interface ToWorker {
  id: number;
  method: keyof Methods;
  argument: unknown;
}

export type FromWorker =
  | { type: "progress"; fraction: number }
  | { type: "ready" }
  | { type: "read"; fraction: number }
  | { type: "stopped"; reason: string }
  | { type: "result"; id: number; result: unknown }
  | { type: "error"; id: number; reason: string };
