// The JSON forms of the Go types in validator and validator/editor, which document the fields.

import type { Finding, Report } from "./report.ts";

export type * from "./report.ts";

export interface Options {
  complete?: boolean;
  namespace?: string;
  values?: Record<string, string>;
  jobsetVersion?: string;
  kueueVersion?: string;
  /** The releases of the other projects, by id. */
  releases?: Record<string, string>;
  featureGates?: Record<string, boolean>;
  ignore?: string[];
}

export interface Request extends Options {
  files: { name: string; text: string }[];
  old?: { name: string; text: string }[];
  attachments?: { id: string; name: string }[];
  siteURL?: string;
}

/** A report as wasm/internal/attached extends it. */
export interface PageReport extends Report {
  /** For each attachment's id, how many objects of each kind it holds. */
  contents?: Record<string, Record<string, number>>;
  /** The ids of the attachments that the engine must be given first. */
  missingAttachments?: string[];
}

export interface Excerpt {
  /** The number of the first line. */
  first: number;
  lines: string[];
}

export interface Folder {
  manifests: string[];
  skipped: { file: string; reason: string }[];
  settings?: Options;
}

/** Where something starts. Lines and columns count from 1, and a column counts code points. */
export interface Place {
  file?: string;
  line: number;
  column?: number;
  old?: boolean;
}

export interface Match {
  rule: string;
  url: string;
  summary: string;
  advice: string;
  /** The message's own names and numbers, a sentence for each cause. */
  details?: string[];
  needs?: string;
  add?: string;
  command?: string;
  finding?: Finding;
  elsewhere?: boolean;
}

export interface Release {
  id: string;
  project: string;
  version: string;
  default: boolean;
  gates: { name: string; default: boolean }[];
}

export interface CursorRequest extends Pick<Options, "jobsetVersion" | "kueueVersion" | "releases"> {
  text: string;
  line: number;
  column: number;
  other?: string;
}

export interface Described {
  detail?: string;
  description?: string;
  /** A key of the descriptions file. */
  topic?: string;
}

export interface Suggestion extends Described {
  label: string;
  kind: "field" | "value" | "key" | "name" | "snippet";
  insert: string;
  after?: string;
}

export interface Completions {
  from: number;
  to: number;
  items: Suggestion[];
}

export interface Hover extends Described {
  line: number;
  column: number;
  endColumn: number;
  title: string;
}
