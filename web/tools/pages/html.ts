import MarkdownIt from "markdown-it";

const { escapeHtml } = new MarkdownIt().utils;

/** Markup that is safe to insert as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join("");
  return content === false || content === undefined ? "" : escapeHtml(String(content));
}

/** A template whose values are escaped, unless they are Html. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(String.raw({ raw: strings }, ...values.map(render)));
}
