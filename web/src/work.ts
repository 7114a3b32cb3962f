import type { Options, Request, Switch } from "./engine/types.ts";

/** What the page checks, and what links and saved work carry. */
export interface Work {
  text: string;
  /** The objects as they were before. Set, even if empty, for an update. */
  old?: string;
  options: Options;
}

/** One of the two texts. */
export type Side = "text" | "old";

/** The engine's limit on an input, in bytes. Links and files past it are refused unread. */
export const maxTextBytes = 16 * 1024 * 1024;

export const emptyWork: Work = { text: "", options: {} };

export const hasText = (text: string | undefined): text is string => text !== undefined && /\S/.test(text);

export const isBlank = (work: Work) => !hasText(work.text) && !hasText(work.old);

export function toRequest(work: Work, siteURL: string): Request {
  return {
    ...work.options,
    files: [{ name: "manifest.yaml", text: work.text }],
    old: hasText(work.old) ? [{ name: "before.yaml", text: work.old }] : undefined,
    siteURL,
  };
}

/** The options after a finding's offer to check with another release or gate. */
export function switched(options: Options, offer: Switch): Options {
  return {
    ...options,
    jobsetVersion: offer.jobsetVersion ?? options.jobsetVersion,
    kueueVersion: offer.kueueVersion ?? options.kueueVersion,
    featureGates: { ...options.featureGates, ...offer.featureGates },
  };
}
