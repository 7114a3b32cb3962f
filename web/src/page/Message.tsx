import type { Match } from "../engine/types.ts";
import { Explanation } from "../results/Explanation.tsx";
import { Section } from "../results/parts.tsx";
import type { Editors } from "./editors.ts";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  editors: Editors;
}

const title = "What the message means";
const nextStep = "Now paste the manifest to find the line.";
const quotedLength = 2000;

/** The explanation of an error message that is in the editor. */
export function PastedMessage({ session, editors, matches }: Props & { matches: Match[] }) {
  const checkAsManifest = () => {
    session.checker.manifestOnly = true;
    session.recheck();
    editors.focus();
  };
  return (
    <Section title={title}>
      <Explanation meaning={{ matches, located: false }} onReveal={editors.reveal} />
      <div class="message-foot">
        <p>{matches.length > 0 && nextStep}</p>
        <button type="button" class="button" onClick={checkAsManifest}>
          Check it as a manifest
        </button>
      </div>
    </Section>
  );
}

/** The explanation of a message that came from a link, or that the manifest has replaced in the editor. */
export function KeptMessage({ session, editors, message }: Props & { message: string }) {
  const meaning = session.meaning.value;
  const dismiss = () => {
    session.message.value = undefined;
    session.onDiverge();
    editors.focus();
  };
  const makeRoom = (needs: string) => {
    if (needs === "old") {
      session.setUpdate(true);
      editors.tabs.show("old");
    } else {
      editors.tabs.add("text", `${needs}.yaml`);
    }
    editors.focus(needs === "old" ? "old" : "text");
  };
  return (
    <Section title={title}>
      <blockquote class="message" tabindex={0}>
        {message.length > quotedLength ? `${message.slice(0, quotedLength)}…` : message}
      </blockquote>
      <div aria-live="polite">{meaning && <Explanation meaning={meaning} onReveal={editors.reveal} onAdd={makeRoom} />}</div>
      <div class="message-foot">
        <p>{session.checker.answer.value?.kind !== "report" && nextStep}</p>
        <button type="button" class="button" onClick={dismiss}>
          Dismiss the message
        </button>
      </div>
    </Section>
  );
}
