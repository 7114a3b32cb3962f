import { useLayoutEffect, useRef } from "preact/hooks";
import { lacking } from "../engine/explainer.ts";
import { Verdict } from "../results/Verdict.tsx";
import { Attachments } from "./Attachments.tsx";
import type { Editors } from "./editors.ts";
import { FileTabs } from "./FileTabs.tsx";
import { Notices } from "./Notices.tsx";
import { Results } from "./Results.tsx";
import type { Session } from "./session.ts";
import { Settings } from "./Settings.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { UpdateHead } from "./UpdateHead.tsx";
import "./page.css";
import "./narrow.css";

interface Props {
  session: Session;
  editors: Editors;
}

export function App({ session, editors }: Props) {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    slot.current?.append(editors.element);
    // On a touch screen the keyboard would cover half of the page.
    if (matchMedia("(pointer: fine)").matches) editors.focus();
  }, []);
  return (
    <>
      <Toolbar session={session} />
      <div class="input">
        <Attachments session={session} editors={editors} />
        <UpdateHead session={session} editors={editors} />
        <FileTabs session={session} editors={editors} />
        <div class="editor-slot" ref={slot} />
        <Notices session={session} />
      </div>
      <Settings session={session} />
      <Answer session={session} editors={editors} />
    </>
  );
}

function Answer({ session, editors }: Props) {
  const { checker, engine } = session;
  const answer = checker.answer.value;
  return (
    <>
      <Verdict engine={engine} answer={answer} busy={!answer && checker.busy.value} lacks={lacking(session.meaning.value)?.add} onRetry={() => session.recheck()} />
      <section class="results" aria-label="Results" aria-busy={checker.busy.value && !answer?.early}>
        <Results session={session} editors={editors} />
      </section>
    </>
  );
}
