import type { Answer } from "../engine/checker.ts";
import type { Engine, EngineStatus } from "../engine/client.ts";
import type { Verdict as VerdictName } from "../engine/types.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { count, sentence, tally } from "../words.ts";
import { headline } from "./headline.ts";
import { errorsFirst } from "./order.ts";
import "./results.css";
import "./verdict.css";

interface Props {
  engine: Engine;
  answer: Answer | undefined;
  /** Whether a first answer is on its way. */
  busy: boolean;
  /** What the input lacks before a cluster's message can be found in it. */
  lacks?: string;
  /** Checks the work again, after a check that failed. */
  onRetry(): void;
}

interface Face {
  title: string;
  detail: string;
  note?: string;
  icon: IconName;
  tone?: "good" | "partial" | "bad";
  verdict?: VerdictName;
}

function faceOfAnswer(answer: Answer, lacks?: string): Face {
  switch (answer.kind) {
    case "report": {
      const { verdict } = answer.report;
      const { title, meaning, partial, waits } = headline(answer.report);
      const face = { title, detail: meaning, note: tally(answer.report), verdict };
      if (waits) return { ...face, icon: "waits", tone: "partial" };
      if (lacks && verdict === "ok" && !partial) return { ...face, title: "Message not checked", detail: lacks, icon: "warning", tone: "partial" };
      if (partial) return { ...face, icon: "warning", tone: "partial" };
      if (verdict === "not-checked") return { ...face, icon: "not-checked" };
      return verdict === "ok" ? { ...face, icon: "passed", tone: "good" } : { ...face, icon: "failed", tone: "bad" };
    }
    case "message": {
      const known = answer.matches.length > 0;
      const detail = known ? `${count(answer.matches.length, "rule")} can explain it.` : "This is not a manifest, and no rule knows it.";
      return { title: known ? "An error message" : "Unknown message", detail, icon: "question", verdict: "not-checked" };
    }
    case "failure":
      return { title: "Could not check", detail: sentence(answer.reason), icon: "warning", verdict: "not-checked" };
  }
}

function faceOf(status: EngineStatus, answer: Answer | undefined, busy: boolean, lacks?: string): Face {
  if (status.state === "failed" && !answer?.early) {
    const detail = `${sentence(status.reason)} If trying again does not help, reload the page.`;
    return { title: "The engine did not load", detail, icon: "warning", tone: "bad" };
  }
  if (answer) return faceOfAnswer(answer, lacks);
  if (status.state === "loading") return { title: "Loading the engine", detail: "You can paste and type meanwhile.", icon: "not-checked" };
  return { title: busy ? "Checking" : "Ready", detail: "It tells what a cluster would do with a manifest. Checks run in this browser: nothing is uploaded.", icon: "not-checked" };
}

/** The overall answer, or why there is none yet. Screen readers announce it when it changes. */
export function Verdict({ engine, answer, busy, lacks, onRetry }: Props) {
  const status = engine.status.value;
  const { title, detail, note, icon, tone = "plain", verdict } = faceOf(status, answer, busy, lacks);
  const first = answer?.kind === "report" ? errorsFirst(answer.report.findings)[0] : undefined;
  const retry = status.state === "failed" && !answer?.early ? () => engine.start() : answer?.kind === "failure" ? onRetry : undefined;
  return (
    <div class={`verdict ${tone} ${note === undefined ? "" : "steady"}`} data-verdict={verdict} data-early={answer?.early}>
      <span class="verdict-mark">
        <Icon name={icon} />
      </span>
      <div class="verdict-words" role="status">
        <strong>{title}</strong> <span class="verdict-note">{note}</span> <p title={detail}>{detail}</p>
        {first && first.line > 0 && <span class="visually-hidden"> The first finding is on line {first.line}.</span>}
      </div>
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
      {status.state === "loading" && <progress aria-label="Loading the engine" value={status.fraction} />}
    </div>
  );
}
