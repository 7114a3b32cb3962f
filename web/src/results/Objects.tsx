import type { Outcome, ReportObject } from "../engine/types.ts";
import { Icon } from "../ui/Icon.tsx";
import { Paged } from "../ui/Paged.tsx";
import { outcomeWords, stages, stageWords, verdictWords } from "../words.ts";
import { Jump, StateTag, type Reveal } from "./parts.tsx";
import "./objects.css";

/** Each object's verdict, and how it fared at each stage. */
export function Objects({ objects, onReveal }: { objects: ReportObject[]; onReveal: Reveal }) {
  // Few inputs hold the Nodes that the last stage needs, and a phone has no room for an empty column.
  const columns = stages.filter((stage) => stage !== "start" || objects.some((object) => object.stages?.start));
  return (
    <Paged items={objects}>
      {(shown) => (
        <table class="objects">
          <thead>
            <tr>
              <th scope="col">Object</th>
              {columns.map((stage) => (
                <th scope="col" class="stage" title={stageWords[stage].question}>
                  {stageWords[stage].title}
                </th>
              ))}
              <th scope="col">Verdict</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((object) => (
              <tr>
                <th scope="row">
                  <Jump to={object} onReveal={onReveal}>
                    <span class="muted">{object.kind || "Document"}</span> {object.name}
                  </Jump>
                  {object.update && <span class="tag">update</span>}
                  {object.now && <StateTag now={object.now} />}
                </th>
                {columns.map((stage) => (
                  <StageCell outcome={object.stages?.[stage]} />
                ))}
                <td class={`verdict-name ${object.verdict}`}>{verdictWords[object.verdict].title}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

function StageCell({ outcome }: { outcome?: Outcome }) {
  const words = outcome ? outcomeWords[outcome] : "does not apply";
  return (
    <td class="stage" title={words}>
      {outcome && <Icon name={outcome} />}
      <span class="visually-hidden">{words}</span>
    </td>
  );
}
