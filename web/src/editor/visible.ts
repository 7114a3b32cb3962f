import type { Finding, Place } from "../engine/types.ts";

/** The findings without the places, and the fixes, that are in files which are not on show. */
export function visibleFindings(findings: Finding[], shows: (place: Place) => boolean): Finding[] {
  return findings
    .filter(shows)
    .map((finding) => ({ ...finding, related: finding.related?.filter(shows), fixes: finding.fixes?.filter(({ edits }) => edits.every(shows)) }));
}
