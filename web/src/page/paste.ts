// An error message and its manifest may be pasted in either order, also before the engine can tell one from the other.

import { isolateHistory } from "@codemirror/commands";
import type { ChangeSpec, Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { distinct, hasText, maxTextBytes } from "../work.ts";
import { attach, attachFrom } from "./attach.ts";
import type { Session } from "./session.ts";

export const mentionsKind = (text: string) => /\bkind"?:/.test(text);

const mentionsEvents = (text: string) => /\bkind"?: *["']?Event(List)?\b/.test(text);

/** A paste, with the text that it replaced and the text on either side. */
interface Paste {
  view: EditorView;
  text: string;
  head: string;
  replaced: string;
  tail: string;
}

export function messagePasting(session: Session): Extension {
  return EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      const { doc, selection } = view.state;
      const { from, to } = selection.main;
      const clipped = clipboardData?.getData("text/plain") ?? "";
      if (clipped.length > maxTextBytes) {
        attachText(session, clipped);
        return true;
      }
      const text = view.state.toText(clipped).toString();
      const paste = { view, text, head: doc.sliceString(0, from), replaced: doc.sliceString(from, to), tail: doc.sliceString(to) };
      // After the paste, whose edit would withdraw the offer.
      if (text.length >= attachFrom) setTimeout(() => offerToAttach(session, paste));
      // A text that is replaced whole is the session's affair. Otherwise only a further tab can take a message beside a manifest.
      if (!hasText(paste.head + paste.tail) && session.work.peek().files.length === 1) return;

      const ontoMessage = session.messageInEditor();
      if (mentionsKind(text) && ontoMessage) view.dispatch({ selection: { anchor: 0, head: doc.length } });
      else if (mentionsEvents(text)) void takeOutEvents(session, paste);
      else if (mentionsKind(text)) void (ontoMessage === undefined && takeOutEarlierMessage(session, paste));
      else if (!ontoMessage) void offerToExplain(session, paste);
    },
  });
}

function attachText(session: Session, text: string): void {
  const taken = (session.work.peek().attachments ?? []).map(({ name }) => ({ name, text: "" }));
  const name = distinct([...taken, { name: "export.yaml", text: "" }]).at(-1)?.name ?? "";
  void session.attempt(async () => attach(session, [{ name, contents: new Blob([text]) }]));
}

function offerToAttach(session: Session, paste: Paste): void {
  const run = () => takeOut(paste) && attachText(session, paste.text);
  session.notices.show({ text: "This text is large, which slows every check. As an attachment it is read only once.", action: { label: "Attach it instead", run } });
}

function change(view: EditorView, changes: ChangeSpec): void {
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

/** Undoes a paste, even if other edits have followed it. It returns false if the pasted text is no longer there. */
function takeOut({ view, text, head, replaced }: Paste): boolean {
  const now = view.state.doc.toString();
  const from = now.startsWith(text, head.length) ? head.length : now.indexOf(text);
  if (from < 0 || !view.dom.isConnected) return false;
  change(view, { from, to: from + text.length, insert: replaced });
  return true;
}

/** The manifest takes the place of what turns out to have been a message. */
async function takeOutEarlierMessage(session: Session, { view, head, replaced, tail }: Paste): Promise<void> {
  const message = head + replaced + tail;
  if (!(await session.isMessage(message)) || !view.dom.isConnected) return;
  const now = view.state.doc.toString();
  if (now.length < head.length + tail.length || !now.startsWith(head) || !now.endsWith(tail)) return;
  change(view, [
    { from: 0, to: head.length },
    { from: now.length - tail.length, to: now.length },
  ]);
  session.message.value = message;
}

/** Events are YAML, so left in the text they would silently override the keys of the object above them. */
async function takeOutEvents(session: Session, paste: Paste): Promise<void> {
  if (!(await session.isMessage(paste.text)) || !takeOut(paste)) return;
  session.message.value = paste.text;
  session.notices.show({ text: "You pasted Events. They are explained with the results, and your text is as it was." });
}

/** A few plain words may pass for a message, so taking them out is only an offer. The next edit withdraws it. */
async function offerToExplain(session: Session, paste: Paste): Promise<void> {
  if (!(await session.isMessage(paste.text))) return;
  const matches = await session.engine.call("explain", { message: paste.text, siteURL: session.siteURL }).catch(() => []);
  if (matches.length === 0 || !paste.view.state.doc.toString().includes(paste.text)) return;
  const run = () => {
    takeOut(paste);
    session.message.value = paste.text;
    paste.view.focus();
  };
  session.notices.show({ text: "You pasted an error message into the text.", action: { label: "Take it out and explain it", run } });
}
