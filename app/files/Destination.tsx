import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { ImportOptions, Preview } from "../../worker/import/importer.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";
import { Tick } from "../ui/Tick.tsx";

interface Props {
  name: string;
  options: ImportOptions;
  preview?: Preview;
  isPaste: boolean;
  disabled: boolean;
  change: (options: ImportOptions) => void;
}

/** Where the notes go: into one project, or into one for each repository. */
export function Destination({ name, options, preview, isPaste, disabled, change }: Props): JSX.Element {
  const projects = useQuery(() => notebook.projects(), []).data?.projects ?? [];
  const listId = useId();
  const { repositories = [] } = preview ?? {};
  const isApart = repositories.length > 0 && (options.byRepository ?? preview?.byRepository);
  const field = (label: string, value: string, set: (value: string) => void): JSX.Element => (
    <label key={label} class="field into">
      <bdi>{label}</bdi>
      <input
        list={listId}
        dir="auto"
        maxLength={100}
        placeholder="No project"
        value={value}
        disabled={disabled}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
  return (
    <div class="stack tight">
      {field("Into project", name, (project) => change({ project }))}
      <p class="muted small">
        Choose one, or type a new name.{!isPaste && " A file that names its projects keeps them."}
      </p>
      {name !== "" && options.project === undefined && preview?.files.some(({ fromChat }) => fromChat) && (
        <div class="notice row">
          <p class="grow">
            What a chat remembers of you is personal, so it stays out of <bdi>{name}</bdi>.
          </p>
          <Button label="Put it there anyway" disabled={disabled} onClick={() => change({ project: name })} />
        </div>
      )}
      <Tick
        checked={options.private === true}
        disabled={disabled}
        onChange={() => change({ private: !options.private })}
      >
        Private: no agent gets any of these
      </Tick>
      {repositories.length > 0 && (
        <Tick checked={isApart} disabled={disabled} onChange={() => change({ byRepository: !isApart })}>
          A project for each of these {repositories.length} repositories
        </Tick>
      )}
      {isApart &&
        repositories.map(({ folder, name: proposed }) =>
          field(`Project for ${folder}`, options.repositoryNames?.[folder] ?? proposed, (chosen) =>
            change({ repositoryNames: { ...options.repositoryNames, [folder]: chosen } }),
          ),
        )}
      <datalist id={listId}>
        {projects.map((project) => (
          <option key={project.name} value={project.name} />
        ))}
      </datalist>
    </div>
  );
}
