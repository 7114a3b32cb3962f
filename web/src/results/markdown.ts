import type { Finding, Options, Place, Report } from "../engine/types.ts";
import { objectName, outcomeWords, placeName, stages, stageWords, stateName, tally, verdictWords } from "../words.ts";
import { anyText, type InputFile, type Work } from "../work.ts";
import { headline } from "./headline.ts";
import { queuedWorkloads, type Queued } from "./now/queued.ts";

/** A report and its input, for a bug report on GitHub. The secrets are the names of values that the work was checked without. */
export function toMarkdown(work: Work, report: Report, cluster: string, secrets: string[] = []): string {
  const { title, meaning } = headline(report);
  const notChecked = report.notChecked.map((entry) => `- ${located(entry)}${escaped(entry.reason)}`);
  const blocks = [
    `### jobsetcheck: ${title}`,
    `${escaped(meaning)} ${tally(report)}. Checked for ${escaped([cluster, ...settings(work.options)].join("; "))}.`,
    secrets.length > 0 && `Left out, and not used for this check: the value of ${escaped(secrets.join(", "))}.`,
    work.attachments && `Checked too, but too large to include: ${escaped(work.attachments.map(({ name }) => name).join(", "))}.`,
    report.findings.map(findingItem).join("\n"),
    queuedWorkloads(report.objects).subjects.map(nowItem).join("\n"),
    report.objects.length > 0 && objectTable(report),
    notChecked.length > 0 && `Not checked:\n\n${notChecked.join("\n")}`,
    ...(anyText(work.old) ? foldedFiles("Before", work.old) : []),
    ...foldedFiles(work.old ? "After" : "Manifest", work.files),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function settings({ featureGates = {}, namespace, complete, values = {}, ignore = [] }: Options): string[] {
  return [
    ...Object.entries(featureGates).map(([name, on]) => `${name}=${on}`),
    ...(namespace ? [`namespace ${namespace}`] : []),
    ...(complete ? ["the whole queue set-up"] : []),
    ...ignore.map((rule) => `ignoring ${rule}`),
    ...Object.entries(values).map(([name, value]) => `${name}=${value}`),
  ];
}

const located = (place: Place) => (place.line > 0 ? `${escaped(placeName(place))}: ` : "");

function findingItem(finding: Finding): string {
  return `- **${finding.severity}** ${located(finding)}${escaped(finding.message)} ([${finding.rule}](<${finding.url}>))`;
}

function nowItem(workload: Queued): string {
  return `- **${stateName(workload.now)}** ${escaped(`${objectName(workload)}: ${[workload.now.reason, ...(workload.now.help ?? [])].join(" ")}`)}`;
}

function objectTable({ objects }: Report): string {
  const head = ["Object", ...stages.map((stage) => stageWords[stage].title), "Verdict"];
  const rows = objects.map((object) => [
    escaped(objectName(object)),
    ...stages.map((stage) => (object.stages?.[stage] ? outcomeWords[object.stages[stage]] : "")),
    verdictWords[object.verdict].title,
  ]);
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Keeps text from becoming markup, a mention or a new line. */
const escaped = (text: string) => text.replace(/[\\`*_[\]<>|~&#@$]/g, "\\$&").replace(/[\r\n]+/g, " ");

/** A summary is HTML, in which Markdown's escapes do not work. */
const asHTML = (text: string) => text.replace(/[&<>@#\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);

function foldedFiles(title: string, files: InputFile[] = []): string[] {
  return files.map(({ name, text }) => folded(files.length > 1 ? `${title}: ${asHTML(name)}` : title, text));
}

function folded(title: string, yaml: string): string {
  const longestRun = (yaml.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `<details><summary>${title}</summary>\n\n${fence}yaml\n${yaml.replace(/\n$/, "")}\n${fence}\n\n</details>`;
}
