import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";

let adopting = false;

/**
 * CodeMirror writes its rules into a style element, which the Content-Security-Policy forbids. For a shadow
 * root it builds a stylesheet, which is allowed. This mounts them on an unused one and adopts that sheet.
 */
export function adoptEditorStyles(): void {
  if (adopting) return;
  adopting = true;
  const root = document.createElement("div").attachShadow({ mode: "open" });
  const mount = StyleModule.mount;
  mount(root, []);
  document.adoptedStyleSheets = [...root.adoptedStyleSheets, ...document.adoptedStyleSheets];
  StyleModule.mount = (_, modules) => mount(root, modules);
}

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--syntax-key)" },
  { tag: tags.string, color: "var(--syntax-string)" },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], color: "var(--syntax-special)" },
  { tag: [tags.comment, tags.separator, tags.punctuation], color: "var(--syntax-comment)" },
]);

const severity = (name: "error" | "warning" | "info", colour: string = name) => ({
  [`.cm-lintRange-${name}`]: {
    backgroundImage: "none",
    paddingBottom: "0",
    textDecoration: `underline ${name === "info" ? "dotted" : "wavy"} var(--${colour}) 1px`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  [`.cm-lint-marker-${name}`]: { content: "normal", background: `var(--${colour})` },
  [`.cm-diagnostic-${name}`]: { borderLeft: `3px solid var(--${colour})` },
});

const layout = EditorView.theme({
  "&": { height: "100%", background: "var(--bg)", color: "var(--text)", fontSize: "var(--editor-size, 13px)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-content ::selection": { background: "var(--selection)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { border: "none", background: "var(--bg)", color: "var(--syntax-comment)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "3ch", padding: "0 8px 0 0", boxSizing: "content-box" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine": { backgroundColor: "color-mix(in srgb, var(--accent) 7%, transparent)" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
  ".cm-gutter-lint": { width: "20px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.5em 0 0 8px" },
  ".cm-lint-marker": { width: "8px", height: "8px", borderRadius: "50%" },
  ...severity("error"),
  ...severity("warning"),
  ...severity("info", "accent"),
  ".cm-lint-marker.cm-lint-marker-warning": { borderRadius: "1px", rotate: "45deg", scale: "0.9" },
  ".cm-tooltip": {
    maxWidth: "min(34rem, 92vw)",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    background: "var(--raised)",
    boxShadow: "var(--shadow)",
    font: "13px/1.5 var(--font)",
  },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--border)" },
  ".cm-diagnostic": { margin: "0", padding: "8px 12px", overflowWrap: "anywhere" },
  ".cm-diagnosticText": { display: "block" },
  ".cm-diagnosticSource": { color: "var(--muted)", font: "12px/2 var(--font-mono)", opacity: "1" },
  ".cm-diagnosticAction": { margin: "6px 6px 2px 0", padding: "2px 8px", background: "var(--accent-bg)", color: "var(--accent)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "3px", fontFamily: "var(--font-mono)", fontSize: "12.5px", maxHeight: "16em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", gap: "2ch", padding: "3px 8px", borderRadius: "4px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent-bg)", color: "var(--text)" },
  ".cm-tooltip-autocomplete::after": { content: '"Tab accepts"', display: "block", padding: "0 11px 3px", color: "var(--muted)", fontSize: "11px" },
  "@media (pointer: coarse)": { ".cm-tooltip-autocomplete::after": { display: "none" } },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "700", textDecoration: "none" },
  ".cm-completionDetail": { marginLeft: "auto", color: "var(--muted)", fontFamily: "var(--font)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  ".cm-description": { maxHeight: "18em", padding: "8px 12px", overflowY: "auto", overflowWrap: "anywhere", whiteSpace: "pre-line" },
  ".cm-description code": { fontWeight: "700" },
  ".cm-description small": { marginLeft: "1ch", color: "var(--muted)" },
  ".cm-description p": { margin: "0" },
  ".cm-panels": { background: "var(--surface)", color: "var(--text)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--border)" },
  ".cm-button, .cm-textfield": {
    border: "1px solid var(--border)",
    borderRadius: "4px",
    background: "var(--raised)",
    color: "inherit",
    fontSize: "12px",
  },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-searchMatch": { backgroundColor: "var(--warning-bg)", outline: "1px solid var(--warning)" },
});

export const editorTheme = [layout, syntaxHighlighting(highlighting)];
