import * as v from "valibot";
import { isKeyTaken, projectKey, projectName, tallyOf } from "../log/state/projects.ts";
import { GENERAL, reachOf } from "../notes/audience.ts";
import {
  addProject,
  existingProject,
  freeName,
  keepApart,
  linkRepository,
  namesakeOf,
  projectsInUse,
  type Repository,
  repositoriesOf,
  setSetting,
} from "../notes/projects.ts";
import { call } from "./call.ts";
import { choice, flag, options, SCOPE, text } from "./schemas.ts";
import { home } from "./sync-parts.ts";

export interface Project {
  /** It stays when the name changes. */
  key: string;
  name: string;
  /** Each note once, where it stands now. */
  notes: number;
  /** Of the notes without a project, it gets only the rules. */
  onlyRules: boolean;
  /** The names of the git repositories that are linked to it. */
  repositories: string[];
  /** A repository of its name, which saves into another project. */
  namesake?: Repository & { savesIn: string };
}

const NAME = text("project");

export const projectCalls = {
  /** By name. */
  projects: call([options(SCOPE)], async (core, { asOf }) => {
    const { state } = (await core.scoped({ asOf }, { eager: true })).view;
    const repositories = repositoriesOf(state);
    const offers = new Map(repositories.map((repository) => [namesakeOf(state, repository), repository]));
    const projects = projectsInUse(state).map((key): Project => {
      const name = projectName(state, key);
      const offer = offers.get(key);
      return {
        key,
        name,
        notes: tallyOf(state, key).standing,
        onlyRules: reachOf(state, key).onlyRules,
        repositories: repositories.filter(({ project }) => project === key).map(({ name }) => name),
        namesake: offer && { hash: offer.hash, name: offer.name, savesIn: projectName(state, offer.project) },
      };
    });
    return { projects, withoutProject: tallyOf(state, null).standing };
  }),
  /** Makes a project, which by default gets only the general rules. Gives its name as it is stored. */
  createProject: call([NAME, options({ onlyRules: flag("onlyRules") })], (core, name, { onlyRules }) =>
    core.act((writer) => {
      addProject(writer, name, onlyRules);
      return freeName(writer.state, name);
    }),
  ),
  /** Gives the new name as it is stored. */
  renameProject: call([NAME, NAME], (core, name, newName) =>
    core.act((writer) => {
      const key = existingProject(writer.state, name);
      const stored = freeName(writer.state, newName, key);
      setSetting(writer, key, "name", stored);
      return stored;
    }),
  ),
  setOnlyRules: call([NAME, flag("onlyRules")], (core, name, onlyRules) =>
    core.act((writer) =>
      setSetting(writer, existingProject(writer.state, name), GENERAL, onlyRules ? "rules" : "all"),
    ),
  ),
  /** As setOnlyRules, for scripts. It makes the project if need be. */
  setProject: call(
    [NAME, v.object({ general: choice("general", ["rules", "all"]) }, 'Pass { general: "all" } or "rules".')],
    async (core, name, { general }): Promise<void> => {
      await core.commit((writer) => {
        const key = projectKey(writer.state, name);
        if (isKeyTaken(writer.state, key)) setSetting(writer, key, GENERAL, general);
        else addProject(writer, name, general === "rules");
      });
    },
  ),
  answerNamesake: call(
    [NAME, v.object({ hash: text("hash"), name: text("name") }), flag("link")],
    (core, name, repository, links) =>
      core.act((writer) =>
        links
          ? linkRepository(writer, repository, existingProject(writer.state, name))
          : keepApart(writer, repository.hash),
      ),
  ),
  /** Answers from this computer's checkouts. A page asks its host, and gets nothing without one. */
  askOfCheckouts: call(
    [text("question"), v.unknown()],
    async (core, question, input): Promise<unknown> =>
      core.platform.checkouts
        ? (await import("./tools/for-pages.ts")).answer(core, question, input)
        : (await home.ifSetUp(core))?.ask("checkouts", { question, input }),
  ),
};
