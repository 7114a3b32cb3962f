import { descriptionsUrl } from "virtual:descriptions";
import type { Described } from "../engine/types.ts";

let descriptions: Promise<Record<string, string>> | undefined;

export async function describe({ description, topic }: Described): Promise<string | undefined> {
  if (description || !topic) return description;
  try {
    descriptions ??= fetch(descriptionsUrl).then((response) => response.json());
    return (await descriptions)[topic];
  } catch {
    // The name and type are still of use, and the next request tries again.
    return (descriptions = undefined);
  }
}

export function descriptionElement(description?: string, title?: string, detail?: string): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "cm-description" });
  for (const [tag, textContent] of Object.entries({ code: title, small: detail, p: description })) {
    if (textContent) element.append(Object.assign(document.createElement(tag), { textContent }));
  }
  return element;
}
