import type { Match, Report, Stage } from "../engine/types.ts";

/** The fields of a check's request that an example may set. */
export interface ExampleOptions {
  complete?: boolean;
  jobsetVersion?: string;
  kueueVersion?: string;
  featureGates?: Record<string, boolean>;
  namespace?: string;
  values?: Record<string, string>;
}

/** A manifest from the docs, ready to check. */
export interface Sample {
  text: string;
  /** The objects as applied earlier, for an update. */
  old?: string;
  options: ExampleOptions;
}

/** A rule's failing example, whose id is the rule's, or a file of docs/examples, whose id is its name. */
export interface Example extends Sample {
  id: string;
  title: string;
  /** The stage at which a rule's example fails. */
  stage?: Stage;
  /** A file's folder: a sound job of each kind, or a job in a busy cluster. */
  folder?: "kinds" | "busy";
  /** What the engine says of it. */
  report?: Report;
}

/** The messages that rules list, each with the rules that the engine finds for it. In a pattern, "*" stands for any text. */
export interface KnownMessages {
  patterns: { pattern: string; rules: string[] }[];
  rules: Record<string, Match>;
}

/** Stands for the site's address in what the build works out. */
export const anySite = "https://site.invalid/";
