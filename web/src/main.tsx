import "./theme.css";
import { render } from "preact";
import { saveSiteWhen } from "./offline/register.ts";
import { followAddress } from "./page/address.ts";
import { App } from "./page/App.tsx";
import { Editors } from "./page/editors.ts";
import { acceptDrops } from "./page/files.ts";
import { Session } from "./page/session.ts";
import { ignoreSecondClicks } from "./ui/double-click.ts";
import { handFocusOn } from "./ui/focus.ts";

const session = new Session(new URL(".", location.href).href);
// A Worker starts only while the main thread is free, and drawing the page would hold it up.
await new Promise((resolve) => setTimeout(resolve, 15));
followAddress(session);
acceptDrops(session);
ignoreSecondClicks();
handFocusOn();
render(<App session={session} editors={new Editors(session)} />, document.querySelector("main")!);
// Only the checker does this: a reader of a rule page or an embed has not asked for the engine.
saveSiteWhen(() => session.engine.status.value.state === "ready" && !session.checker.busy.value);
