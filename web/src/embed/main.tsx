import "../theme.css";
import "./embed.css";
import { render } from "preact";
import { assistance } from "../editor/assistance.ts";
import { createEditor, type Editor } from "../editor/editor.ts";
import { typingPause } from "../engine/checker.ts";
import type { Fix, Place } from "../engine/types.ts";
import { loadExample } from "../examples.ts";
import { decodeLink } from "../link.ts";
import { ignoreSecondClicks } from "../ui/double-click.ts";
import { handFocusOn } from "../ui/focus.ts";
import { reasonOf } from "../words.ts";
import { emptyWork, hasText, type Work } from "../work.ts";
import { withAttributes } from "./attributes.ts";
import { reportHeight } from "./height.ts";
import { Panel } from "./Panel.tsx";
import { Session } from "./session.ts";
import { readSettings } from "./settings.ts";

const siteURL = new URL("..", location.href).href;
const settings = readSettings(location.hash);
const before = document.getElementById("before") as HTMLDetailsElement;
const byId = (id: string) => document.getElementById(id) as HTMLElement;

async function openLink(): Promise<Session> {
  let shown = emptyWork;
  try {
    const { work, example, error } = await decodeLink(location.hash);
    const input = work ?? (example === undefined ? undefined : await loadExample(example));
    // A message alone goes into the editor, where the checker explains it.
    shown = input ?? { ...emptyWork, text: error ?? "" };
    return new Session(siteURL, { ...shown, options: withAttributes(shown.options, location.hash) }, input && error);
  } catch (error) {
    const session = new Session(siteURL, shown);
    session.refusal = reasonOf(error);
    return session;
  }
}

function addEditor(session: Session, parent: Element, part: "text" | "old"): Editor {
  return createEditor(parent, {
    text: session.work.peek()[part] ?? "",
    label: part === "old" ? "Objects as applied earlier" : "Manifest",
    placeholder: "Paste a manifest",
    old: part === "old",
    readOnly: settings.readOnly || session.refusal !== undefined,
    extensions: assistance(session.engine, () => {
      const { jobsetVersion, kueueVersion } = session.work.peek().options;
      return { jobsetVersion, kueueVersion };
    }),
    onChange: (text, change) => session.check({ ...session.work.peek(), [part]: text }, change === "typed" ? typingPause : 0),
  });
}

function mount(session: Session): void {
  const original: Work = session.work.peek();
  before.hidden = !hasText(original.old);
  const editor = addEditor(session, byId("editor"), "text");
  const oldEditor = before.hidden ? undefined : addEditor(session, before, "old");

  const editorAt = (place?: Place) => {
    if (!place?.old || !oldEditor) return editor;
    before.open = true;
    return oldEditor;
  };
  const reset = () => {
    editor.setText(original.text);
    oldEditor?.setText(original.old ?? "");
    session.check(original);
    editor.view.focus();
  };
  const fix = (chosen: Fix) => editorAt(chosen.edits[0]).applyFix(chosen);
  const App = () => (
    <Panel
      session={session}
      onReveal={(place) => editorAt(place).reveal(place)}
      onFix={settings.readOnly ? undefined : fix}
      onReset={session.work.value === original ? undefined : reset}
    />
  );
  render(<App />, byId("panel"));

  session.checker.answer.subscribe((answer) => {
    for (const each of [editor, oldEditor]) each?.showFindings(answer?.kind === "report" ? answer.report.findings : []);
  });
}

function whenVisible(action: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(document.body);
}

const { dataset, style } = document.documentElement;
if (settings.theme) dataset.theme = settings.theme;
if (settings.accent && CSS.supports("color", settings.accent)) style.setProperty("--accent", settings.accent);
addEventListener("hashchange", () => location.reload());
ignoreSecondClicks();
handFocusOn();

const session = await openLink();
mount(session);
reportHeight(document.body);
// Whoever opens the address itself has come for the answer.
if (settings.autorun || parent === window) whenVisible(() => session.check());
