import type { Report } from "../engine/types.ts";
import { objectName } from "../words.ts";
import { allFiles, hasText, type Work } from "../work.ts";

const head = 4000;

/** What an entry is listed by before the engine has read it: its first object, or else its first line. */
export function guessedName(work: Work): string {
  const text = allFiles(work).find((file) => hasText(file.text))?.text.slice(0, head) ?? "";
  const kind = /\bkind"?: *["']?(\w{1,60})/.exec(text)?.[1];
  const name = /\bmetadata"?:[^]*?\b(?:name|generateName)"?: *["']?([^\s"',]{1,60})/.exec(text)?.[1]?.replace(/^([^{]*)\}+$/, "$1");
  return kind ? [kind, name].filter(Boolean).join(" ") : (/\S.{0,59}/u.exec(text)?.[0] ?? work.attachments?.[0]?.name ?? "Untitled");
}

/** Such as "JobSet train and 3 more", if the report has an object that could be read. */
export function reportedName({ objects }: Report): string | undefined {
  const main = objects.find(({ kind }) => kind === "JobSet") ?? objects.find(({ kind }) => kind);
  return main && objectName(main) + (objects.length > 1 ? ` and ${objects.length - 1} more` : "");
}
