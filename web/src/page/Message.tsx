import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Finding, Match } from "../engine/types.ts";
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
      <Explanation matches={matches} onReveal={editors.reveal} />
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
export function KeptMessage({ session, editors, message, findings }: Props & { message: string; findings?: Finding[] }) {
  const matches = useSignal<Match[] | undefined>(undefined);
  const ready = session.engine.status.value.state === "ready";
  useEffect(() => {
    if (ready) void session.attempt(async () => void (matches.value = await session.explain(message)));
  }, [ready]);
  const dismiss = () => {
    session.message.value = undefined;
    session.onDiverge();
    editors.focus();
  };
  return (
    <Section title={title}>
      <blockquote class="message" tabindex={0}>
        {message.length > quotedLength ? `${message.slice(0, quotedLength)}…` : message}
      </blockquote>
      <div aria-live="polite">{matches.value && <Explanation matches={matches.value} findings={findings} onReveal={editors.reveal} />}</div>
      <div class="message-foot">
        <p>{!findings && nextStep}</p>
        <button type="button" class="button" onClick={dismiss}>
          Dismiss the message
        </button>
      </div>
    </Section>
  );
}
