import type { NotChecked as Entry } from "../engine/types.ts";
import { Paged } from "../ui/Paged.tsx";
import { placeName } from "../words.ts";
import { Jump, type Reveal } from "./parts.tsx";
import "./findings.css";

/** What the verdict does not cover. */
export function NotChecked({ entries, onReveal }: { entries: Entry[]; onReveal: Reveal }) {
  return (
    <Paged items={entries} size={10}>
      {(shown) => (
        <ul class="not-checked-list">
          {shown.map((entry) => (
            <li>
              {entry.line > 0 && (
                <Jump to={entry} onReveal={onReveal}>
                  {placeName(entry)}
                </Jump>
              )}{" "}
              {entry.reason}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
