import type { Severity, Stage } from "../engine/types.ts";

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

/** A rule's failing example. Its id is the rule's. */
export interface Example extends Sample {
  id: string;
  title: string;
  stage: Stage;
  severity: Severity;
}
