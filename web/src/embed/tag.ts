// embed.js: turns a page's marked code blocks into checkers. docs/embed.md describes it.
import { encodeLink } from "../link.ts";
import { hasText } from "../work.ts";
import { missingOld, optionAttributes } from "./attributes.ts";
import { codeOf } from "./block.ts";
import type { HeightMessage } from "./height.ts";
import { settingNames } from "./settings.ts";

const marked = ".jobsetcheck, [data-jobsetcheck]";

const script = document.currentScript as HTMLScriptElement;
const embedURL = new URL("embed/", script.src);
const seen = new WeakSet<Element>();
const embeds = new WeakMap<MessageEventSource, { frame: HTMLIFrameElement; block: HTMLElement }>();

/** Markdown renderers may put the mark on the code element inside the block. */
const outerBlock = (block: HTMLElement) => block.closest("pre") ?? block;

async function fragmentFor(block: HTMLElement): Promise<string> {
  const data = { ...script.dataset, ...block.dataset };
  const before = data.old ? document.getElementById(data.old.trim().replace(/^#/, "")) : null;
  const old = before ? codeOf(before) : undefined;
  const link = data.link ? new URL(data.link, location.href).hash : await encodeLink({ text: codeOf(block), old, options: {} });

  const parameters = new URLSearchParams(link.slice(1));
  for (const [name, value = ""] of Object.entries(data)) {
    if (settingNames.includes(name)) parameters.set(name, value);
    if (optionAttributes.includes(name)) parameters.set(`data-${name}`, value);
  }
  if (data.old !== undefined && !data.link && !hasText(old)) parameters.set(missingOld, data.old);
  return `#${parameters}`;
}

/** The frame takes no room until it reports a height, so the block stays if the embed cannot load. */
async function addEmbed(block: HTMLElement): Promise<void> {
  const frame = document.createElement("iframe");
  frame.className = "jobsetcheck-embed";
  frame.title = block.dataset.title ?? `Manifest checker ${[...document.querySelectorAll(marked)].indexOf(block) + 1}`;
  frame.loading = "lazy";
  frame.src = embedURL + (await fragmentFor(block));
  frame.style.cssText = "display: block; width: 100%; height: 0; border: 0; visibility: hidden";
  outerBlock(block).before(frame);
  if (frame.contentWindow) embeds.set(frame.contentWindow, { frame, block });
}

function addEmbeds(): void {
  for (const element of document.querySelectorAll<HTMLElement>(marked)) {
    if (seen.has(element) || element.parentElement?.closest(marked)) continue;
    seen.add(element);
    void addEmbed(element);
  }
}

addEventListener("message", ({ origin, source, data }: MessageEvent<HeightMessage | undefined>) => {
  const embed = source && embeds.get(source);
  if (!embed || origin !== embedURL.origin || data?.type !== "jobsetcheck:height") return;
  // A frame in a closed tab or <details> has no height yet.
  if (!(data.height > 0)) return;
  embed.frame.style.height = `${data.height}px`;
  embed.frame.style.visibility = "";
  outerBlock(embed.block).style.display = "none";
});

function start(): void {
  addEmbeds();
  // Some documentation sites change pages without loading a new one.
  new MutationObserver(addEmbeds).observe(document.body, { childList: true, subtree: true });
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
