import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { loadExamples } from "../examples.ts";
import type { Example } from "../types/example.ts";
import { reasonOf, stages, stageWords } from "../words.ts";

type Choice = Pick<Example, "id" | "title">;

export const firstExamples: Choice[] = [
  { id: "topology-annotation-conflict", title: "Two topology annotations on one Pod template" },
  { id: "leader-not-scheduled", title: "A follower Pod whose leader is not scheduled" },
  { id: "replicated-jobs-immutable", title: "An update that changes a replicated job" },
  { id: "quota-exceeded", title: "A JobSet that is larger than its queue's quota" },
];

export const exampleAddress = (id: string) => `#example=${id}`;

/** The examples in groups, of which the long ones are folded until the filter is used. */
export function Examples({ onChoose }: { onChoose(): void }) {
  const examples = useSignal<Example[]>([]);
  const problem = useSignal("");
  const filter = useSignal("");
  useEffect(() => {
    loadExamples().then(
      (loaded) => (examples.value = loaded),
      (error: unknown) => (problem.value = reasonOf(error)),
    );
  }, []);

  const words = filter.value.toLowerCase().split(/\s+/);
  const wanted = ({ id, title }: Choice) => words.every((word) => `${id} ${title}`.toLowerCase().includes(word));
  const others = examples.value.filter((example) => wanted(example) && !firstExamples.some((first) => first.id === example.id));
  const groups = [
    { heading: "Start here", choices: firstExamples.filter(wanted), open: true },
    { heading: "A busy cluster", choices: others.filter(({ folder }) => folder === "busy"), open: true },
    { heading: "A sound job of each kind", choices: others.filter(({ folder }) => folder === "kinds"), open: false },
    ...stages.map((stage) => ({ heading: `Mistakes: ${stageWords[stage].question}`, choices: others.filter((example) => example.stage === stage), open: false })),
  ].filter(({ choices }) => choices.length > 0);

  return (
    <>
      <div class="dialog-row">
        <input class="field" type="search" aria-label="Filter the examples" placeholder="Filter" autofocus onInput={(event) => (filter.value = event.currentTarget.value)} />
      </div>
      <div class="dialog-list">
        {groups.map(({ heading, choices, open }) => (
          <details key={heading} open={open || filter.value.trim() !== ""}>
            <summary>
              <h3>{heading}</h3> <span class="muted">{choices.length}</span>
            </summary>
            <ul>
              {choices.map(({ id, title }) => (
                <li>
                  <a class="choice" href={exampleAddress(id)} onClick={onChoose}>
                    {title} <code class="aside">{id}</code>
                  </a>
                </li>
              ))}
            </ul>
          </details>
        ))}
        <p class="note" role="status">
          {problem.value || (groups.length === 0 && "No example matches.")}
        </p>
      </div>
    </>
  );
}
