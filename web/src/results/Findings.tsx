import type { Finding, Fix, Switch } from "../engine/types.ts";
import { Icon } from "../ui/Icon.tsx";
import { Paged } from "../ui/Paged.tsx";
import { placeName, stageWords } from "../words.ts";
import { errorsFirst } from "./order.ts";
import { Jump, RuleLink, type Reveal } from "./parts.tsx";
import "./findings.css";

export interface FindingActions {
  onReveal: Reveal;
  /** Without these, fixes and other settings are not offered. */
  onFix?(fix: Fix): void;
  onSwitch?(offer: Switch): void;
}

/** The findings, errors first. */
export function Findings({ findings, ...actions }: { findings: Finding[] } & FindingActions) {
  return (
    <Paged items={errorsFirst(findings)}>
      {(shown) => (
        <ul class="findings">
          {shown.map((finding) => (
            <Item key={`${finding.rule} ${finding.object} ${finding.path || finding.line}`} finding={finding} {...actions} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Item({ finding, onReveal, onFix, onSwitch }: { finding: Finding } & FindingActions) {
  const { rule, severity, line, related = [], fixes = [], switch: offer } = finding;
  // The whole card is a target for the pointer, unless it is selecting text. The keyboard has the line's button.
  const revealOnClick = ({ target }: MouseEvent) => {
    if (line > 0 && !(target as Element).closest("a, button") && getSelection()?.isCollapsed) onReveal(finding);
  };
  return (
    <li class={`finding ${severity}`} data-rule={rule} data-line={line} onClick={revealOnClick}>
      <Icon name={severity} />
      <div class="finding-head">
        <span class="visually-hidden">{severity}: </span>
        {line > 0 && (
          <Jump to={finding} onReveal={onReveal}>
            {placeName(finding)}
          </Jump>
        )}{" "}
        <span title={stageWords[finding.stage].question}>{finding.stage}</span> <RuleLink rule={rule} url={finding.url} />
        {finding.seeAlso?.map((other) => (
          <>
            {" "}
            <RuleLink {...other} />
          </>
        ))}
      </div>
      <p class="finding-message">{finding.message}</p>
      {related.map((other) => (
        <p class="finding-related">
          <Jump to={other} onReveal={onReveal}>
            {placeName(other)}
          </Jump>{" "}
          {other.message}
        </p>
      ))}
      <div class="finding-actions">
        {onFix &&
          fixes.map((fix) => (
            <button type="button" class="button fix" onClick={() => onFix(fix)}>
              <Icon name="fix" />
              <span class="visually-hidden">Fix: </span>
              {fix.title}
            </button>
          ))}
        {onSwitch && offer && (
          <button type="button" class="button" onClick={() => onSwitch(offer)}>
            {offer.title}
          </button>
        )}
      </div>
    </li>
  );
}
