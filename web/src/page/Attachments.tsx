import { useEffect } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import { byteSize } from "../words.ts";
import type { Attachment } from "../work.ts";
import { detach } from "./attach.ts";
import { describeContents } from "./contents.ts";
import type { Editors } from "./editors.ts";
import type { Session } from "./session.ts";
import "./attachments.css";

interface Props {
  session: Session;
  editors: Editors;
}

const focus = (element: HTMLElement | null) => element?.focus();

/** A line for each large file, and the lines of one that the user has asked to see. */
export function Attachments({ session, editors }: Props) {
  const { attachments } = session.work.value;
  useEffect(() => void (attachments && session.library.attachments.refresh()), [attachments]);
  if (!attachments) return null;
  const excerpt = editors.excerpt.value;
  return (
    <section class="attachments" aria-label="Attachments">
      {attachments.map((attachment) => (
        <Row key={attachment.id + attachment.name} session={session} attachment={attachment} />
      ))}
      {excerpt && attachments.some(({ name }) => name === excerpt.file) && (
        <div class="excerpt">
          <pre tabindex={0} aria-label={`${excerpt.file}, around line ${excerpt.line}`} ref={focus} key={excerpt}>
            {excerpt.lines.map((text, i) => (
              <div class={excerpt.first + i === excerpt.line ? "sought" : undefined} data-line={excerpt.first + i}>
                {text}
              </div>
            ))}
          </pre>
          <button type="button" class="button quiet" aria-label="Close the excerpt" onClick={() => (editors.excerpt.value = undefined)}>
            <Icon name="failed" />
          </button>
        </div>
      )}
    </section>
  );
}

function Row({ session, attachment }: { session: Session; attachment: Attachment }) {
  const { checker, engine, library } = session;
  const { id, name, size } = attachment;
  const answer = checker.answer.value;
  const kinds = answer?.kind === "report" ? answer.report.contents?.[id] : undefined;
  const reading = !kinds && checker.busy.value;
  const { kept, storing } = library.attachments;
  const storage = storing.value.includes(id) ? "saving…" : kept.value.includes(id) ? "kept in Saved work" : "not kept in Saved work";
  return (
    <div class="attachment">
      <p>
        <strong>{name}</strong> {kinds && <span>{describeContents(kinds)}</span>}{" "}
        <span class="muted">{size > 0 ? `${byteSize(size)}, ${storage}` : "not in the link"}</span>
      </p>
      {reading && <progress aria-label={`Reading ${name}`} value={engine.progress.value} />}
      <button type="button" class="button" onClick={() => detach(session, attachment)}>
        {reading ? "Cancel" : "Remove"}
        <span class="visually-hidden"> {name}</span>
      </button>
    </div>
  );
}
