import type { ReportObject } from "../engine/types.ts";
import { Jump, type Reveal } from "../results/parts.tsx";
import { Paged } from "../ui/Paged.tsx";
import { objectName, placeName } from "../words.ts";

/** Points out the objects that have an earlier one's kind, namespace and name, as when a file is opened beside its own earlier text. */
export function Namesakes({ objects, onReveal }: { objects: ReportObject[]; onReveal: Reveal }) {
  const firsts = new Map<string, ReportObject>();
  const pairs = objects.flatMap((object) => {
    const key = [object.kind, object.namespace || "default", object.name].join("/");
    const first = firsts.get(key) ?? object;
    firsts.set(key, first);
    return object.name && !object.name.endsWith("-") && first.file !== object.file ? [[first, object] as const] : [];
  });
  const place = (object: ReportObject) => (
    <Jump to={object} onReveal={onReveal}>
      {placeName(object)}
    </Jump>
  );
  return (
    <Paged items={pairs} size={3}>
      {(shown) =>
        shown.map(([first, second]) => (
          <p class="note">
            {objectName(first)} is there twice: {place(first)} and {place(second)}. A cluster keeps one object of a name.
          </p>
        ))
      }
    </Paged>
  );
}
