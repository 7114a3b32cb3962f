// Keeps the page and its address in step. What the user types is never written to the address, and so not to the history.

import { loadExample } from "../examples.ts";
import { decodeLink } from "../link.ts";
import { emptyWork, isBlank, type Work } from "../work.ts";
import type { Session } from "./session.ts";

/** Shows what the address asks for, now and whenever it changes. */
export function followAddress(session: Session): void {
  session.onDiverge = () => {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  };
  const follow = () => void session.attempt(() => open(session));
  addEventListener("hashchange", follow);
  if (location.hash) follow();
  else showDraft(session);
}

function showDraft(session: Session): void {
  session.visit(session.keeper.draft?.work ?? emptyWork);
}

async function open(session: Session): Promise<void> {
  const fragment = location.hash;
  // An edit or another link may come first.
  const overtaken = () => location.hash !== fragment;
  session.notice.value = undefined;
  try {
    const { work, example, error } = await decodeLink(fragment);
    const asked = work ?? (example === undefined ? undefined : await loadExample(example));
    if (overtaken()) return;
    session.message.value = error;
    if (work) session.keeper.opened(work);
    if (asked) showOverDraft(session, asked);
    else if (error === undefined) showDraft(session);
  } catch (error) {
    if (session.work.peek() === emptyWork) showDraft(session);
    throw error;
  }
}

function showOverDraft(session: Session, work: Work): void {
  session.visit(work);
  const { draft } = session.keeper;
  if (!draft || isBlank(draft.work) || draft.work.text === work.text) return;
  session.notice.value = { text: "Your draft is kept in Saved work.", action: { label: "Back to it", run: () => session.adopt(draft.work) } };
}
