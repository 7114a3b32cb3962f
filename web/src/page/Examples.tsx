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

/** Every rule's failing example, by stage. */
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
  const others = examples.value.filter(({ id }) => !firstExamples.some((first) => first.id === id));
  const groups = [
    { heading: "Start here", choices: firstExamples.filter(wanted) },
    ...stages.map((stage) => ({ heading: stageWords[stage].question, choices: others.filter((example) => example.stage === stage && wanted(example)) })),
  ].filter(({ choices }) => choices.length > 0);

  return (
    <>
      <div class="dialog-row">
        <input class="field" type="search" aria-label="Filter the examples" placeholder="Filter" autofocus onInput={(event) => (filter.value = event.currentTarget.value)} />
      </div>
      <div class="dialog-list">
        {groups.map(({ heading, choices }) => (
          <>
            <h3>{heading}</h3>
            <ul>
              {choices.map(({ id, title }) => (
                <li>
                  <a class="choice" href={exampleAddress(id)} onClick={onChoose}>
                    {title} <code class="aside">{id}</code>
                  </a>
                </li>
              ))}
            </ul>
          </>
        ))}
        <p class="note" role="status">
          {problem.value || (groups.length === 0 && "No example matches.")}
        </p>
      </div>
    </>
  );
}
