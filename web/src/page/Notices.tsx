import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import type { Notice } from "./notice-board.ts";
import type { Session } from "./session.ts";
import "./notices.css";

const noticeTime = 8000;
const slowCheckTime = 4000;

/** What the page has to say about itself. It lies over the editor's corner, so that nothing moves. */
export function Notices({ session }: { session: Session }) {
  const storageProblem = session.library.outbox.problem.value;
  return (
    <div class="notices" aria-live="polite">
      {storageProblem && <StorageProblem reason={storageProblem} />}
      <SlowCheck session={session} />
      {session.notices.shown.value.map((notice) => (
        <Shown key={notice} notice={notice} dismiss={() => session.notices.dismiss(notice)} />
      ))}
    </div>
  );
}

/** Dismissing it lasts until saving has worked again. */
function StorageProblem({ reason }: { reason: string }) {
  const dismissed = useSignal(false);
  if (dismissed.value) return null;
  return (
    <div class="notice problem">
      <p title={reason}>Saving does not work: this browser's storage is denied or full. Checking still works; copy your text or a link before you leave.</p>
      <Dismiss onClick={() => (dismissed.value = true)} />
    </div>
  );
}

function Shown({ notice, dismiss }: { notice: Notice; dismiss(): void }) {
  useEffect(() => {
    if (notice.problem || notice.action) return;
    const timer = setTimeout(dismiss, noticeTime);
    return () => clearTimeout(timer);
  }, [notice]);
  const { text, problem, action } = notice;
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class={problem ? "notice problem" : "notice"} role={problem ? "alert" : undefined}>
      <p>{text}</p>
      {action && (
        <button type="button" class="button" onClick={act}>
          {action.label}
        </button>
      )}
      <Dismiss onClick={dismiss} />
    </div>
  );
}

/** Says that the verdict on show is not yet for the present text. */
function SlowCheck({ session }: { session: Session }) {
  // An attachment that is being read has its own progress and Cancel.
  const waiting = session.checker.busy.value && session.checker.reading.value.length === 0 && session.engine.status.value.state === "ready";
  const slow = useSignal(false);
  useEffect(() => {
    slow.value = false;
    if (!waiting) return;
    const timer = setTimeout(() => (slow.value = true), slowCheckTime);
    return () => clearTimeout(timer);
  }, [waiting, session.work.value]);
  if (!waiting || !slow.value) return null;
  return (
    <div class="notice">
      <p>Still checking…</p>
      <button type="button" class="button" onClick={() => session.engine.stop("you restarted it")}>
        Restart the engine
      </button>
    </div>
  );
}

function Dismiss({ onClick }: { onClick(): void }) {
  return (
    <button type="button" class="button quiet" aria-label="Dismiss" onClick={onClick}>
      <Icon name="failed" />
    </button>
  );
}
