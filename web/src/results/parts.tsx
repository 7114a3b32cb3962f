import type { ComponentChildren } from "preact";
import type { Now, Place } from "../engine/types.ts";
import { stateName } from "../words.ts";
import "./results.css";

export type Reveal = (place: Place) => void;

/** A titled part of the results, which the user can fold. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="section" open>
      <summary>
        <h2>{title}</h2>
      </summary>
      <section aria-label={title}>{children}</section>
    </details>
  );
}

/** Words that lead to a place in the editor, or plain words if there is no such place. */
export function Jump({ to, onReveal, children }: { to?: Place; onReveal: Reveal; children: ComponentChildren }) {
  if (!to || to.line < 1) return <span>{children}</span>;
  return (
    <button type="button" class="jump" onClick={() => onReveal(to)}>
      {children}
    </button>
  );
}

/** A rule's page opens beside the checker, so that the text stays in view and a frame is not left. */
export function RuleLink({ rule, url }: { rule: string; url: string }) {
  return (
    <a class="rule-link" href={url} target="_blank" rel="noopener">
      {rule}
    </a>
  );
}

/** What becomes of a queued workload now, in a word or two. */
export function StateTag({ now }: { now: Now }) {
  return <span class={`tag state-${now.state}`}>{stateName(now)}</span>;
}
