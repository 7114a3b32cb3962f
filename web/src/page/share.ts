import type { Report } from "../engine/types.ts";
import { encodeLink } from "../link.ts";
import { toMarkdown } from "../results/markdown.ts";
import type { Work } from "../work.ts";
import { clusterName } from "./cluster.ts";
import type { Session } from "./session.ts";

/** Chromium opens no longer address. */
const maxLinkLength = 2 * 1024 * 1024;
const longLinkLength = 8000;

/** Whether the text reached the clipboard. A page served over plain HTTP has none. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function copyLink(session: Session): Promise<void> {
  return session.attempt(async () => {
    const fragment = await encodeLink(session.work.peek());
    const link = session.siteURL + fragment;
    if (link.length > maxLinkLength) throw new Error("This text is too large for a link that browsers will open. Send the file instead.");
    if (await copy(link)) {
      const caution = link.length > longLinkLength ? " It is long, and some chat tools will cut it short." : "";
      session.notice.value = { text: `Link copied. It holds your whole text.${caution}` };
    } else {
      history.replaceState(null, "", fragment);
      throw new Error("The browser did not allow copying. The link is in the address bar.");
    }
  });
}

export async function copyMarkdown(session: Session, work: Work, report: Report): Promise<void> {
  const markdown = toMarkdown(work, report, clusterName(session.releases.peek(), work.options));
  session.notice.value = (await copy(markdown))
    ? { text: "Report copied as Markdown, with your text." }
    : { text: "The browser did not allow copying.", problem: true, action: { label: "Download it", run: () => download("report.md", markdown) } };
}
