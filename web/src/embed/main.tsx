import "../theme.css";
import "./embed.css";
import { render } from "preact";
import { assistance } from "../editor/assistance.ts";
import { createEditor } from "../editor/editor.ts";
import { visibleFindings } from "../editor/visible.ts";
import { typingPause } from "../engine/checker.ts";
import type { Fix, Place } from "../engine/types.ts";
import { loadExample } from "../examples.ts";
import { decodeLink } from "../link.ts";
import { ignoreSecondClicks } from "../ui/double-click.ts";
import { handFocusOn } from "../ui/focus.ts";
import { reasonOf } from "../words.ts";
import { anyText, emptyWork, filesOf, sideOf, withText, type InputFile, type Side, type Work } from "../work.ts";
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
    shown = input ?? withText(emptyWork, "text", error ?? "");
    return new Session(siteURL, { ...shown, options: withAttributes(shown.options, location.hash) }, input && error);
  } catch (error) {
    const session = new Session(siteURL, shown);
    session.refusal = reasonOf(error);
    return session;
  }
}

/** A file's editor. Where a side has several files, each stands under its name. */
function addPane(session: Session, side: Side, file: InputFile) {
  const parent = side === "old" ? before : byId("editor");
  const name = filesOf(session.work.peek(), side).length > 1 ? file.name : "";
  if (name) parent.append(Object.assign(document.createElement("p"), { className: "embed-file", textContent: name }));
  const editor = createEditor(parent, {
    text: file.text,
    label: `${side === "old" ? "Objects as applied earlier" : "Manifest"} ${name}`.trim(),
    placeholder: "Paste a manifest",
    old: side === "old",
    readOnly: settings.readOnly || session.refusal !== undefined,
    extensions: assistance(session.engine, () => {
      const { jobsetVersion, kueueVersion, releases } = session.work.peek().options;
      return { jobsetVersion, kueueVersion, releases };
    }),
    onChange: (text, change) => session.check(withText(session.work.peek(), side, text, file.name), change === "typed" ? typingPause : 0),
  });
  return { file, editor, shows: (place: Place) => sideOf(place) === side && (place.file ?? "") === name };
}

function mount(session: Session): void {
  const original: Work = session.work.peek();
  before.hidden = !anyText(original.old);
  const sides: Side[] = before.hidden ? ["text"] : ["text", "old"];
  const panes = sides.flatMap((side) => filesOf(original, side).map((file) => addPane(session, side, file)));

  const editorAt = (place?: Place) => {
    if (place?.old) before.open = true;
    return (panes.find(({ shows }) => place && shows(place)) ?? panes[0])?.editor;
  };
  const reset = () => {
    for (const { editor, file } of panes) editor.setText(file.text);
    session.check(original);
    editorAt()?.view.focus();
  };
  const fix = (chosen: Fix) => editorAt(chosen.edits[0])?.applyFix(chosen);
  const App = () => (
    <Panel
      session={session}
      onReveal={(place) => editorAt(place)?.reveal(place)}
      onFix={settings.readOnly ? undefined : fix}
      onReset={session.work.value === original ? undefined : reset}
    />
  );
  render(<App />, byId("panel"));

  session.checker.answer.subscribe((answer) => {
    for (const { editor, shows } of panes) editor.showFindings(answer?.kind === "report" ? visibleFindings(answer.report.findings, shows) : []);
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
