/** What the service worker saves. Paths start from the site's root. */
export interface OfflineBuild {
  id: string;
  /** Every file whose name holds a hash of its content. */
  assets: string[];
  /** The asset that holds the OfflinePages. */
  pages: string;
}

/** The files with fixed names, in one download, so that all are of one deploy. */
export type OfflinePages = Record<string, { body: string; headers: Record<string, string> } | undefined>;
