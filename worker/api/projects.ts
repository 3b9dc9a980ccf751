import { NOTEBOOK } from "../log/format/records.ts";
import {
  checkedProjectName,
  isKeyTaken,
  projectKey,
  projectKeys,
  projectName,
  tallyOf,
} from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { refusal } from "../refusal.ts";
import { invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";

export interface Projects {
  /** By name. */
  projects: { name: string; notes: number }[];
  withoutProject: number;
}

export interface ProjectCalls {
  projects(): Promise<Projects>;
  /** Both give the name as it is stored. */
  createProject(name: string): Promise<Undoable<string>>;
  renameProject(name: string, newName: string): Promise<Undoable<string>>;
}

export function projectCalls(core: Core): ProjectCalls {
  return {
    async projects() {
      const { state } = (await core.scoped({}, { eager: true })).view;
      return {
        projects: projectKeys(state).map((key) => ({
          name: projectName(state, key),
          notes: tallyOf(state, key).listed,
        })),
        withoutProject: tallyOf(state, null).listed,
      };
    },

    createProject: (name) =>
      core.act((writer) => {
        const value = freeName(writer.state, name);
        // A project that was renamed still holds its first name as its key.
        let key = value;
        for (let count = 2; isKeyTaken(writer.state, key); count++) key = `${value.slice(0, 90)} ${count}`;
        writer.mark({ target: NOTEBOOK, key: "name", of: key, value });
        return value;
      }),

    renameProject: (name, newName) =>
      core.act((writer) => {
        const key = projectKey(writer.state, checkedProjectName(name));
        if (!isKeyTaken(writer.state, key))
          throw refusal("NotFound", `There is no project “${name}”. Choose one from the list.`);
        const value = freeName(writer.state, newName, key);
        writer.mark({ target: NOTEBOOK, key: "name", of: key, value });
        return value;
      }),
  };
}

function freeName(state: State, name: string, own?: string): string {
  const wanted = checkedProjectName(name);
  if (projectKeys(state).some((key) => key !== own && projectName(state, key) === wanted)) {
    throw invalid(`There is already a project “${wanted}”. Choose another name, or switch to that project.`);
  }
  return wanted;
}
