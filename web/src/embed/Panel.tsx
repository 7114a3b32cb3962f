import { useEffect, useState } from "preact/hooks";
import { lacking } from "../engine/explainer.ts";
import type { Fix } from "../engine/types.ts";
import { encodeLink } from "../link.ts";
import { Explanation } from "../results/Explanation.tsx";
import { Findings } from "../results/Findings.tsx";
import { NotChecked } from "../results/NotChecked.tsx";
import { Now } from "../results/now/Now.tsx";
import type { Reveal } from "../results/parts.tsx";
import { Verdict } from "../results/Verdict.tsx";
import { count } from "../words.ts";
import { switched } from "../work.ts";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  onReveal: Reveal;
  /** Absent in a read-only embed. */
  onFix?(fix: Fix): void;
  /** Absent until the text has been changed. */
  onReset?(): void;
}

function OpenLink({ session }: { session: Session }) {
  const work = session.work.value;
  const [fragment, setFragment] = useState("");
  useEffect(() => {
    let current = true;
    encodeLink(work).then(
      (encoded) => current && setFragment(encoded),
      () => current && setFragment(""),
    );
    return () => void (current = false);
  }, [work]);
  return (
    <a href={session.siteURL + fragment} target="_blank" rel="noopener">
      Open in jobsetcheck
    </a>
  );
}

function Results({ session, onReveal, onFix }: Props) {
  const answer = session.checker.answer.value;
  const report = answer?.kind === "report" ? answer.report : undefined;
  const meaning = answer?.kind === "message" ? { matches: answer.matches, located: false } : session.meaning.value;
  return (
    <div class="embed-results">
      <Verdict engine={session.engine} answer={answer} busy={!answer && session.checker.busy.value} lacks={lacking(meaning)?.add} onRetry={() => session.check()} />
      {meaning && <Explanation meaning={meaning} onReveal={onReveal} />}
      {report && report.findings.length > 0 && (
        <Findings
          findings={report.findings}
          onReveal={onReveal}
          onFix={onFix}
          onSwitch={(offer) => session.check({ ...session.work.value, options: switched(session.work.value.options, offer) })}
        />
      )}
      {report && <Now objects={report.objects} onReveal={onReveal} />}
      {report && report.notChecked.length > 0 && (
        <details>
          <summary>{count(report.notChecked.length, "thing")} not checked</summary>
          <NotChecked entries={report.notChecked} onReveal={onReveal} />
        </details>
      )}
    </div>
  );
}

function Problem({ text }: { text: string }) {
  return (
    <p class="embed-problem" role="alert">
      {text}
    </p>
  );
}

/** Everything below the editor. */
export function Panel(props: Props) {
  const { session, onReset } = props;
  if (session.refusal) return <Problem text={session.refusal} />;
  return (
    <>
      <div class="embed-bar">
        <button type="button" class="button primary" onClick={() => session.check()}>
          Check
        </button>
        {onReset && (
          <button type="button" class="button" onClick={onReset}>
            Reset
          </button>
        )}
        <OpenLink session={session} />
      </div>
      {session.started.value && <Results {...props} />}
    </>
  );
}
