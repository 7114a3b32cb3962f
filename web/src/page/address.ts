// Keeps the page and its address in step. What the user types is never written to the address, and so not to the history.

import { loadExample } from "../examples.ts";
import { decodeLink } from "../link.ts";
import { withUsedValues } from "../values.ts";
import { allFiles, emptyWork, isBlank, type Work } from "../work.ts";
import type { Session } from "./session.ts";

/** Shows what the address asks for, now and whenever it changes. */
export function followAddress(session: Session): void {
  session.onDiverge = () => {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  };
  const restored = restore(session);
  const follow = () => void session.attempt(() => open(session, restored));
  addEventListener("hashchange", follow);
  // A page that comes back from the cache may be behind what the tab has done since.
  addEventListener("pageshow", ({ persisted }) => persisted && void restore(session));
  if (location.hash) follow();
}

/** Fetches the draft, and shows it unless the address asks for other work or the user was quicker. */
async function restore(session: Session): Promise<void> {
  const before = session.work.peek();
  const whole = await session.keeper.restore();
  if (!location.hash && session.work.peek() === before) session.visit(session.keeper.draft, session.message.peek());
  if (!whole) session.notices.show({ text: "Your last edits are not in Saved work: they were deleted, or the page closed before they were stored.", problem: true });
}

async function open(session: Session, restored: Promise<void>): Promise<void> {
  const fragment = location.hash;
  try {
    const { work, example, error } = await decodeLink(fragment);
    const asked = work ? withUsedValues(work) : example === undefined ? undefined : await loadExample(example);
    await restored;
    // An edit or another link may come first.
    if (location.hash !== fragment) return;
    if (work && asked) session.keeper.opened(asked);
    session.visit(asked ?? (error === undefined ? session.keeper.draft : session.work.peek()), error);
    if (asked) await offerDraft(session, asked);
  } catch (error) {
    await restored;
    if (session.work.peek() === emptyWork) session.visit(session.keeper.draft);
    throw error;
  }
}

async function offerDraft(session: Session, shown: Work): Promise<void> {
  const { draft } = session.keeper;
  const texts = (work: Work) => allFiles(work).map(({ text }) => text).join("\0");
  if (isBlank(draft) || texts(draft) === texts(shown)) return;
  const fragment = location.hash;
  const kept = await session.keeper.secure();
  // A later link may have failed, and its notice must stay.
  if (session.work.peek() !== shown || location.hash !== fragment) return;
  const text = kept ? "Your draft is kept in Saved work." : "Your draft could not be saved. It is lost when you leave this page.";
  session.notices.show({ text, problem: !kept, action: { label: "Back to it", run: () => session.adopt(draft) } });
}
