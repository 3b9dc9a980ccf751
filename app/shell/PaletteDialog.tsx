import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isComposing } from "../note/keys.ts";
import { useRead } from "../notebook/useRead.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { type Command, currentCommands, matching } from "./commands.ts";
import { closeOverlay } from "./overlay.ts";
import { navigate } from "./router.ts";
import { scope } from "./scope.ts";

const NOTES_SHOWN = 5;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export default function PaletteDialog(): JSX.Element {
  const [query, setQuery] = useState("");
  const [place, setPlace] = useState(0);
  const commands = useCommands(query.trim());
  const active = Math.min(place, commands.length - 1);

  useEffect(() => {
    document.getElementById(`command-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const run = (command: Command): void => {
    closeOverlay();
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const step = STEPS[event.key];
    if (step) setPlace((active + step + commands.length) % commands.length);
    else if (event.key === "Enter") run(commands[active]);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title="Commands" onClose={closeOverlay} passing>
      <input
        autofocus
        role="combobox"
        aria-label="Command or note"
        aria-expanded="true"
        aria-autocomplete="list"
        aria-controls="commands"
        aria-activedescendant={`command-${active}`}
        placeholder="Type a command, or words from a note"
        autocomplete="off"
        dir="auto"
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setPlace(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id="commands" class="commands" role="listbox" aria-label="Commands">
        {commands.map((command, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field above takes the keys
          <div
            key={`${index} ${command.label}`}
            id={`command-${index}`}
            class="place"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setPlace(index)}
            onClick={() => run(command)}
          >
            <Icon name={command.icon} />
            <span dir="auto">{command.label}</span>
            <span class="keys" aria-hidden="true">
              {command.keys?.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </span>
          </div>
        ))}
      </div>
      <p class="visually-hidden" role="status">
        {plural(commands.length, "choice")}
      </p>
    </Dialog>
  );
}

/** Never empty: any text can be searched for. Notes come last, so that a late answer moves no other choice. */
function useCommands(query: string): Command[] {
  const found = useRead(query !== "" && "recall", query, {
    ...scope.value,
    includePrivate: true,
    limit: NOTES_SHOWN,
  });
  const commands = matching(currentCommands(), query);
  if (query === "") return commands;
  return [
    ...commands,
    { label: `Search for “${query}”`, icon: "search", run: () => navigate("/search", { q: query }) },
    ...(found.data?.hits ?? []).map(
      ({ note }): Command => ({
        label: note.text,
        icon: note.private ? "lock" : "journal",
        run: () => navigate(`/note/${note.id}`),
      }),
    ),
  ];
}
