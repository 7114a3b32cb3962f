import { DialogButton } from "../ui/Dialog.tsx";
import { FileButton } from "../ui/FileButton.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Examples } from "./Examples.tsx";
import { openFiles } from "./files.ts";
import { openChosen } from "./folder.ts";
import { SavedWork } from "./SavedWork.tsx";
import type { Session } from "./session.ts";
import { copyLink } from "./share.ts";

export function Toolbar({ session }: { session: Session }) {
  return (
    <div class="toolbar">
      <Mode session={session} />
      <DialogButton title="Examples">{(close) => <Examples onChoose={close} />}</DialogButton>
      <FileButton multiple onFiles={(files) => void openFiles(session, files, "text")}>
        Open files
      </FileButton>
      <FileButton folder onFiles={(files) => void openChosen(session, files)}>
        <span class="open-folder" title="Open a folder">
          <Icon name="folder" />
          <span class="visually-hidden">Open a folder</span>
        </span>
      </FileButton>
      <span class="spacer" />
      <DialogButton title="Saved work">{(close) => <SavedWork session={session} onOpen={close} />}</DialogButton>
      <button type="button" class="button" onClick={() => void copyLink(session)}>
        <Icon name="link" />
        Copy link
      </button>
    </div>
  );
}

function Mode({ session }: { session: Session }) {
  const update = session.work.value.old !== undefined;
  return (
    <div class="segments" role="group" aria-label="What to check">
      <button type="button" aria-pressed={!update} title="Check new objects" onClick={() => session.setUpdate(false)}>
        Create
      </button>
      <button type="button" aria-pressed={update} title="Check a change to objects that exist" onClick={() => session.setUpdate(true)}>
        Update
      </button>
    </div>
  );
}
