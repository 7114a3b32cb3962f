import { lacking, type Meaning } from "../engine/explainer.ts";
import type { Match } from "../engine/types.ts";
import { Paged } from "../ui/Paged.tsx";
import { placeName, sentence } from "../words.ts";
import { Command } from "./Command.tsx";
import { Jump, RuleLink, type Reveal } from "./parts.tsx";
import "./findings.css";

interface Props {
  meaning: Meaning;
  onReveal: Reveal;
  /** Makes room for what the input lacks. Without it, there is only the command. */
  onAdd?(needs: string): void;
}

const needWords: Record<string, string> = { old: "the old object", queues: "the queues", usage: "the Workloads", nodes: "the Nodes", pods: "the Pods", claims: "the claims" };

/** What a cluster's error message means, likeliest rule first, and where the manifest breaks that rule. */
export function Explanation({ meaning, onReveal, onAdd }: Props) {
  const { matches, located, problem } = meaning;
  if (problem) return <p class="note">The message could not be explained. {sentence(problem)}</p>;
  if (matches.length === 0) {
    return <p class="note">This message is unknown: no rule explains it. Checking the manifest may still find the cause.</p>;
  }
  const found = matches.filter(({ finding, elsewhere }) => finding && !elsewhere);
  const causes = matches.filter((match) => found.includes(match) || match.details);
  const need = lacking(meaning);
  return (
    <>
      {need?.needs && (
        <div class="need" data-needs={need.needs}>
          <p>{need.add}</p>
          {need.command && <Command text={need.command} />}
          {onAdd && (
            <button type="button" class="button primary" onClick={() => onAdd(need.needs ?? "")}>
              Add {needWords[need.needs] ?? "what it prints"}
            </button>
          )}
        </div>
      )}
      <Paged items={found.length > 0 ? causes : matches} size={Math.max(3, causes.length)}>
        {(shown) => (
          <ol class="matches">
            {shown.map((match) => (
              <Item key={match.rule} match={match} onReveal={onReveal} />
            ))}
          </ol>
        )}
      </Paged>
      {located && !need && found.length === 0 && <p class="note">No line of your text fits the message. It may be about another version of the manifest.</p>}
    </>
  );
}

function Item({ match: { rule, url, summary, details, advice, finding, elsewhere }, onReveal }: { match: Match; onReveal: Reveal }) {
  return (
    <li data-match={rule}>
      <strong>{summary}</strong>
      {details && (
        <ul class="details">
          {details.map((detail) => (
            <li>{detail}</li>
          ))}
        </ul>
      )}
      <p>{advice}</p>
      <div class="finding-head">
        {finding && finding.line > 0 && (
          <Jump to={finding} onReveal={onReveal}>
            {elsewhere ? "Found for another field" : "Found"} {finding.file || finding.old ? `in ${placeName(finding)}` : `on line ${finding.line}`}
          </Jump>
        )}{" "}
        <RuleLink rule={rule} url={url} />
      </div>
    </li>
  );
}
