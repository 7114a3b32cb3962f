import { useLayoutEffect, useRef } from "preact/hooks";
import type { Severity } from "../engine/types.ts";
import { errorsFirst } from "../results/order.ts";
import { Icon } from "../ui/Icon.tsx";
import { filesOf, sideOf, type Side } from "../work.ts";
import type { Editors } from "./editors.ts";
import type { Session } from "./session.ts";
import "./tabs.css";

interface Props {
  session: Session;
  editors: Editors;
}

/** A row of tabs above each editor, once either has several files. */
export function FileTabs({ session, editors }: Props) {
  const work = session.work.value;
  const sides: Side[] = work.old ? ["old", "text"] : ["text"];
  if (sides.every((side) => filesOf(work, side).length < 2)) return null;
  return (
    <div class="file-tabs" data-side={editors.tabs.side.value}>
      {sides.map((side) => (
        <Row key={side} session={session} editors={editors} side={side} />
      ))}
    </div>
  );
}

function Row({ session, editors, side }: Props & { side: Side }) {
  const { tabs } = editors;
  const [files, shown] = [filesOf(session.work.value, side), tabs.shown(side)];
  const row = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const tab = row.current?.querySelector<HTMLElement>(".shown");
    if (tab) row.current?.scrollTo({ left: tab.offsetLeft + (tab.offsetWidth - row.current.clientWidth) / 2 });
  }, [shown?.name]);

  const worst = worstByFile(session, side);
  const add = () => {
    tabs.add(side, "more.yaml");
    editors.focus(side);
  };
  return (
    <div class={`file-row ${side}`}>
      <ul ref={row} aria-label={side === "old" ? "Files before" : "Files"}>
        {files.map((file) => {
          const severity = worst.get(file.name);
          return (
            <li key={file.name} class={file === shown ? "shown" : undefined}>
              <button type="button" class="file-name" aria-current={file === shown} onClick={() => tabs.show(side, file.name)}>
                {severity && <Icon name={severity} />}
                {file.name || "pasted.yaml"}
                {severity && <span class="visually-hidden"> ({severity})</span>}
              </button>
              {files.length > 1 && file === shown && (
                <button type="button" class="button quiet" aria-label={`Close ${file.name}`} onClick={() => tabs.close(side, file)}>
                  <Icon name="failed" />
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <button type="button" class="button quiet" aria-label={side === "old" ? "New tab before" : "New tab"} onClick={add}>
        +
      </button>
    </div>
  );
}

function worstByFile(session: Session, side: Side): Map<string, Severity> {
  const answer = session.checker.answer.value;
  const findings = answer?.kind === "report" ? answer.report.findings.filter((finding) => sideOf(finding) === side && finding.severity !== "note") : [];
  return new Map(errorsFirst(findings).toReversed().map(({ file, severity }) => [file, severity]));
}
