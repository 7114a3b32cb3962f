// Reads the code of a block as highlighters lay it out. innerText will not do: it is empty in a closed <details>.

/** The line numbers of Chroma (Hugo), Pygments (MkDocs, Sphinx) and Rouge (Jekyll). */
const lineNumbers = ".ln, .lnt, .linenos, .lineno, .linenodiv";

const isUnselectable = (element: Element) => {
  const style = getComputedStyle(element);
  return (style.userSelect || style.getPropertyValue("-webkit-user-select")) === "none";
};

/** With its styles inline, a highlighter's line number has no class. It is then known by being left out of a copy. */
const isLineNumber = (element: Element) => element.matches(lineNumbers) || (/^\s*\d+\s*$/.test(element.textContent) && isUnselectable(element));

function append(text: string, node: Node): string {
  if (node instanceof Text) return text + node.data;
  if (!(node instanceof Element) || node.matches("button") || isLineNumber(node)) return text;
  if (node.matches("br")) return `${text}\n`;
  const longer = [...node.childNodes].reduce(append, text);
  const endsLine = /^(block|flex|table-row|list-item)$/.test(getComputedStyle(node).display);
  return endsLine && (longer === text || !longer.endsWith("\n")) ? `${longer}\n` : longer;
}

/** A block's text. Where a table holds it, the column of line numbers is a block too, and comes first. */
export function codeOf(block: Element): string {
  const inner = [...block.querySelectorAll("pre")];
  const pre = inner.find((candidate) => /[^\d\s]/.test(candidate.textContent)) ?? inner[0] ?? block;
  return [...(pre.querySelector("code") ?? pre).childNodes].reduce(append, "");
}
