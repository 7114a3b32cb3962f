import { exampleKinds } from "virtual:examples";
import type { Report, Switch } from "../engine/types.ts";
import { Findings } from "../results/Findings.tsx";
import { Needs } from "../results/Needs.tsx";
import { NotChecked } from "../results/NotChecked.tsx";
import { Now } from "../results/now/Now.tsx";
import { subjectsFirst } from "../results/now/queued.ts";
import { Objects } from "../results/Objects.tsx";
import { Section } from "../results/parts.tsx";
import { Plan } from "../results/Plan.tsx";
import { Route } from "../results/Route.tsx";
import { Paged } from "../ui/Paged.tsx";
import { stages, stageWords } from "../words.ts";
import { switched } from "../work.ts";
import { changeCluster } from "./cluster.ts";
import type { Editors } from "./editors.ts";
import { exampleAddress, firstExamples } from "./Examples.tsx";
import { KeptMessage, PastedMessage } from "./Message.tsx";
import { Namesakes } from "./Namesakes.tsx";
import type { Session } from "./session.ts";
import { copyMarkdown } from "./share.ts";
import { useFields, Variables } from "./Variables.tsx";
import "./sections.css";

interface Props {
  session: Session;
  editors: Editors;
}

/** Everything below the verdict. */
export function Results({ session, editors }: Props) {
  const answer = session.checker.answer.value;
  const message = answer?.kind === "message" ? undefined : session.message.value;
  const report = answer?.kind === "report" ? answer.report : undefined;
  const fields = useFields(session);
  // Those that may all be a shell's own must not push the findings down.
  const fieldsFirst = fields.some(({ needed }) => needed);
  return (
    <>
      {answer?.kind === "message" && <PastedMessage session={session} editors={editors} matches={answer.matches} />}
      {message !== undefined && <KeptMessage key={message} session={session} editors={editors} message={message} />}
      {fieldsFirst && <Variables session={session} fields={fields} />}
      {report && <ReportSections session={session} editors={editors} report={report} />}
      {!fieldsFirst && fields.length > 0 && <Variables session={session} fields={fields} />}
      {answer && report && (
        <div class="results-foot">
          <button type="button" class="button" onClick={() => void copyMarkdown(session, answer.work, report)}>
            Copy as Markdown
          </button>
        </div>
      )}
      {!answer && message === undefined && !session.checker.busy.value && <Welcome />}
    </>
  );
}

function ReportSections({ session, editors, report }: Props & { report: Report }) {
  const { findings, objects, notChecked, routes, plans, needs } = report;
  const { reveal, applyFix } = editors;
  const onSwitch = (offer: Switch) => {
    changeCluster(session, switched(session.work.peek().options, offer));
    editors.focus();
  };
  const now = objects.some((object) => object.now) && (
    <Section title="Now">
      <Now objects={objects} onReveal={reveal} />
    </Section>
  );
  // The headline is about an error if there is one, and else about this.
  const nowFirst = !findings.some(({ severity }) => severity === "error");
  return (
    <>
      {nowFirst && now}
      {findings.length > 0 && (
        <Section title="Findings">
          <Findings findings={findings} onReveal={reveal} onFix={applyFix} onSwitch={onSwitch} />
        </Section>
      )}
      {!nowFirst && now}
      {needs && (
        <Section title="For a fuller answer">
          <Needs needs={needs} />
        </Section>
      )}
      {objects.length > 0 && (
        <Section title="Objects">
          <Objects objects={objects} onReveal={reveal} />
          <Namesakes objects={objects} onReveal={reveal} />
        </Section>
      )}
      {notChecked.length > 0 && (
        <Section title="Not checked">
          <NotChecked entries={notChecked} onReveal={reveal} />
        </Section>
      )}
      {routes && (
        <Section title="Queue route">
          <Paged items={subjectsFirst(routes, objects)} size={2}>
            {(shown) => shown.map((route) => <Route route={route} workload={objects[route.object]} onReveal={reveal} />)}
          </Paged>
        </Section>
      )}
      {plans && (
        <Section title="What this creates">
          <Paged items={subjectsFirst(plans, objects)} size={2}>
            {(shown) => shown.map((plan) => <Plan plan={plan} workload={objects[plan.object]} />)}
          </Paged>
        </Section>
      )}
    </>
  );
}

function Welcome() {
  return (
    <>
      <Section title="Try an example">
        <ul class="welcome">
          {firstExamples.map(({ id, title }) => (
            <li>
              <a href={exampleAddress(id)}>{title}</a>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Kinds of job">
        <ul class="welcome kinds">
          {exampleKinds.map(({ id, kind }) => (
            <li>
              <a href={exampleAddress(id)}>{kind}</a>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="What is checked">
        <dl class="questions">
          {stages.map((stage) => (
            <>
              <dt>{stageWords[stage].title}</dt>
              <dd>{stageWords[stage].question}</dd>
            </>
          ))}
        </dl>
        <p class="note">Paste YAML or JSON. Add your queues for the third answer, your Nodes for the fourth, and your Workloads to learn why a job waits now.</p>
      </Section>
    </>
  );
}
