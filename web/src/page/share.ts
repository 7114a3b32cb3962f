// What is shared is the work on show, without the values that look like secrets unless the user asks for them.

import type { Report } from "../engine/types.ts";
import { encodeLink } from "../link.ts";
import { toMarkdown } from "../results/markdown.ts";
import { secretNames, valueNames, withoutValues } from "../values.ts";
import { listed } from "../words.ts";
import { allFiles, distinct, hasText, maxTextBytes, type Work } from "../work.ts";
import { clusterName } from "./cluster.ts";
import type { Notice } from "./notice-board.ts";
import type { Session } from "./session.ts";

/** Chromium opens no longer address. */
const maxLinkLength = 2 * 1024 * 1024;
const longLinkLength = 8000;
const refusal = "The browser did not allow copying.";

/**
 * Whether the text reached the clipboard. A page served over plain HTTP has none.
 * WebKit allows a write only during the click, so call this before any await, with a promise of the text.
 */
export async function copy(text: Promise<string> | string): Promise<boolean> {
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const outcomes = await Promise.allSettled([write(), blob]);
  return outcomes.every(({ status }) => status === "fulfilled");
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Says what a copy holds, and offers to copy again with what was left out. */
function receipt(lead: string, shared: Work, secrets: string[], again: () => Promise<void>): Notice {
  const names = valueNames(shared);
  const texts = shared.attachments ? "the text in the editor" : allFiles(shared).length > (shared.old ? 2 : 1) ? "all your files" : "your whole text";
  const holds = `${lead} It holds ${texts}${names.length > 0 ? ` and the ${names.length === 1 ? "value" : "values"} of ${listed(names)}` : ""}.`;
  const absent = shared.attachments ? ` It has no room for ${listed(shared.attachments.map(({ name }) => name))}: send that separately.` : "";
  if (secrets.length === 0) return { text: holds + absent };
  const one = secrets.length === 1;
  return {
    text: `${holds}${absent} ${listed(secrets)} ${one ? "looks like a secret, and is" : "look like secrets, and are"} left out.`,
    action: { label: one ? "Copy with the secret" : "Copy with the secrets", run: () => void again() },
  };
}

/** The work with its attachments as plain files, if they are all there and within a link's limit. */
async function inlined(session: Session, work: Work): Promise<Work | undefined> {
  const { attachments, files } = work;
  if (!attachments || attachments.reduce((total, { size }) => total + size, 0) > maxTextBytes) return undefined;
  const texts = await Promise.all(attachments.map(async ({ id }) => (await session.library.attachments.contents(id))?.text()));
  if (texts.includes(undefined)) return undefined;
  const all = [...files.filter(({ text }) => hasText(text)), ...attachments.map(({ name }, i) => ({ name, text: texts[i] ?? "" }))];
  return { ...work, files: distinct(all), attachments: undefined };
}

/** The link that holds the most of the work, and what it holds. */
async function linkTo(session: Session, work: Work): Promise<{ link: string; shared: Work }> {
  for (const shared of [(await inlined(session, work)) ?? [], work].flat()) {
    const link = session.siteURL + (await encodeLink(shared));
    if (link.length <= maxLinkLength) return { link, shared };
  }
  throw new Error("This text is too large for a link that browsers will open. Send the file instead.");
}

export function copyLink(session: Session, withSecrets = false): Promise<void> {
  return session.attempt(async () => {
    const work = session.work.peek();
    const secrets = withSecrets ? [] : secretNames(work);
    const coming = linkTo(session, withoutValues(work, secrets));
    const [copied, { link, shared }] = await Promise.all([copy(coming.then((made) => made.link)), coming]);
    // The address bar is also the browser's history, which is no place for a secret.
    if (!copied && withSecrets) throw new Error(refusal);
    if (!copied) history.replaceState(null, "", link);
    const notice = receipt(copied ? "Link copied." : `${refusal} The link is in the address bar.`, shared, secrets, () => copyLink(session, true));
    const caution = link.length > longLinkLength ? " It is long, and some chat tools will cut it short." : "";
    session.notices.show({ text: notice.text + caution, problem: !copied, action: copied ? notice.action : undefined });
  });
}

export function copyMarkdown(session: Session, work: Work, report: Report, withSecrets = false): Promise<void> {
  return session.attempt(async () => {
    const secrets = withSecrets ? [] : secretNames(work);
    const shared = withoutValues(work, secrets);
    // Findings quote values, whole or in part, so only a check that never saw a secret is sure to be free of it.
    const checked = secrets.length > 0 ? session.checker.validate(shared) : Promise.resolve(report);
    const coming = checked.then((answer) => toMarkdown(shared, answer, clusterName(session.releases.peek(), work.options), secrets));
    const [copied, markdown] = await Promise.all([copy(coming), coming]);
    session.notices.show(
      copied
        ? receipt("Report copied as Markdown.", shared, secrets, () => copyMarkdown(session, work, report, true))
        : { text: refusal, problem: true, action: { label: "Download it", run: () => download("report.md", markdown) } },
    );
  });
}
