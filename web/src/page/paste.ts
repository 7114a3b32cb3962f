// An error message and its manifest may be pasted in either order.

import { undo } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { hasText } from "../work.ts";
import type { Session } from "./session.ts";

export function messagePasting(session: Session): Extension {
  return EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      const pasted = clipboardData?.getData("text/plain") ?? "";
      const { doc, selection } = view.state;
      if (/\bkind"?:/.test(pasted)) {
        // The manifest takes the message's place.
        if (session.messageInEditor()) view.dispatch({ selection: { anchor: 0, head: doc.length } });
      } else if (hasText(session.work.peek().text) && selection.main.to - selection.main.from < doc.length) {
        // Without an engine there is no offer, and the verdict says why.
        setTimeout(() => offerToExplain(session, view, pasted).catch(() => {}));
      }
    },
  });
}

/** Offers to take a message that was pasted into a manifest out again. The next edit withdraws the offer. */
async function offerToExplain(session: Session, view: EditorView, pasted: string): Promise<void> {
  const work = session.work.peek();
  const known = (await session.engine.call("looksLikeMessage", pasted)) && (await session.explain(pasted)).length > 0;
  if (!known || session.work.peek() !== work) return;
  const run = () => {
    undo(view);
    session.message.value = pasted;
    view.focus();
  };
  session.notice.value = { text: "You pasted an error message into the text.", action: { label: "Take it out and explain it", run } };
}
