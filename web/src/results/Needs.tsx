import type { Need } from "../engine/types.ts";
import { Command } from "./Command.tsx";

/** What the input lacks for a fuller answer, with the command that prints it. */
export function Needs({ needs }: { needs: Need[] }) {
  return (
    <ul class="needs">
      {needs.map(({ input, add, command }) => (
        <li key={command} data-need={input}>
          {add}
          <Command text={command} />
        </li>
      ))}
    </ul>
  );
}
