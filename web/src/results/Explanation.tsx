import type { Finding, Match } from "../engine/types.ts";
import { Paged } from "../ui/Paged.tsx";
import { Jump, RuleLink, type Reveal } from "./parts.tsx";
import "./findings.css";

interface Props {
  matches: Match[];
  /** The findings of the manifest that was pasted after the message, if one was. */
  findings?: Finding[];
  onReveal: Reveal;
}

/** What a cluster's error message means, likeliest rule first, and where the manifest breaks that rule. */
export function Explanation({ matches, findings, onReveal }: Props) {
  if (matches.length === 0) {
    return <p class="note">This message is unknown: no rule explains it. Checking the manifest may still find the cause.</p>;
  }
  const located = matches.map((match) => ({ ...match, finding: findings?.find(({ rule }) => rule === match.rule) }));
  const found = located.filter(({ finding }) => finding);
  return (
    <>
      <Paged items={found.length > 0 ? found : located} size={3}>
        {(shown) => (
          <ol class="matches">
            {shown.map(({ rule, url, summary, advice, finding }) => (
              <li data-match={rule}>
                <strong>{summary}</strong>
                <p>{advice}</p>
                <div class="finding-head">
                  {finding && (
                    <Jump to={finding} onReveal={onReveal}>
                      Found on line {finding.line}
                    </Jump>
                  )}{" "}
                  <RuleLink rule={rule} url={url} />
                </div>
              </li>
            ))}
          </ol>
        )}
      </Paged>
      {findings && found.length === 0 && <p class="note">The text in the editor breaks none of these rules.</p>}
    </>
  );
}
