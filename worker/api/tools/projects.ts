import { enterProject, reachFor, rememberCheckout, repositoryOf } from "../../agents/caller.ts";
import {
  checkedProjectName,
  isKeyTaken,
  projectKey,
  projectName,
  tallyOf,
} from "../../log/state/projects.ts";
import { reachOf } from "../../notes/audience.ts";
import { addProject, isUnnamed, linkRepository, namesakeOf, projectsInUse } from "../../notes/projects.ts";
import { refusal } from "../../refusal.ts";
import { siteOf } from "../../repository/judging.ts";
import { call } from "../call.ts";
import { CALLER, CHECKOUT, flag, options, text } from "../schemas.ts";

const MOST_NAMED = 20;

export const calls = {
  /** The caller's project, and another of its repository's name that it could be linked to. */
  projectOf: call([CALLER], async (core, caller) => {
    const { state } = (await core.scoped()).view;
    const { project, onlyRules } = reachFor(state, caller);
    const namesake = caller.checkout && namesakeOf(state, repositoryOf(state, caller.checkout));
    const { team } = caller.checkout?.root ? await siteOf(core.platform, state, caller.checkout, 0) : {};
    return {
      /** What other calls take as `project`. For a project that is not made yet, its key. */
      name: projectName(state, project),
      isMade: project === null || (isKeyTaken(state, project) && !isUnnamed(state, project)),
      notes: tallyOf(state, project).listed,
      onlyRules,
      namesake: namesake && projectName(state, namesake),
      team: team && {
        notes: team.state.entries.length,
        faults: team.faults.map(({ file, why }) => `${file} is left out, because ${why}`),
      },
    };
  }),

  /** Makes the project of the caller's repository, if it has none. */
  enterProject: call([CALLER], async (core, caller): Promise<void> => {
    await core.act((writer) => enterProject(writer, caller), { texts: [] });
  }),

  /** Joins a repository to a project that exists, or gives it a new one of its own. */
  linkCheckout: call(
    [CHECKOUT, text("project"), options({ isNew: flag("isNew") })],
    async (core, checkout, name, { isNew = false }) => {
      const { result } = await core.act((writer) => {
        const { state } = writer;
        const key = isNew ? addProject(writer, name) : projectKey(state, name);
        if (!isNew && !isKeyTaken(state, key)) {
          const names = projectsInUse(state).map((each) => `“${projectName(state, each)}”`);
          const next =
            names.length > 0
              ? `Choose from: ${names.slice(0, MOST_NAMED).join(", ")}.`
              : "If it is in the app, run carryover and pair the app first.";
          throw refusal("NotFound", `There is no project “${name}”. ${next} To make it, add --new.`);
        }
        linkRepository(writer, rememberCheckout(writer, checkout, { apart: isNew }), key);
        return {
          project: isNew ? checkedProjectName(name) : projectName(state, key),
          onlyRules: isNew || reachOf(state, key).onlyRules,
          moved: writer.records.filter(({ type }) => type === "note").length,
        };
      });
      (await core.platform.checkouts?.())?.remember(checkout);
      return result;
    },
  ),
};
