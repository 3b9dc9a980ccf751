import { BY_KEY } from "../../language/by-key.ts";
import { invalid } from "../../refusal.ts";
import { compareText, NOTEBOOK } from "../format/records.ts";
import { compareWriting } from "./marks.ts";
import { perVersion, type State } from "./state.ts";
import { NO_NOTES, type Tally, tallies } from "./tallies.ts";

const MAX_NAME = 100;
/** How the key of a project starts that was made for a git repository. */
export const REPOSITORY_KEY = "repository-";

/** Notes name their project by a key that never changes. People see its name: the key, until it is renamed. */
export function projectName<Key extends string | null>(state: State, key: Key): Key {
  return (key === null ? null : (namesOf(state.present ?? state).get(key) ?? key)) as Key;
}

/** The key behind a name that a person, a script or an agent gave. A project's old name still finds it. */
export function projectKey<Name extends string | null | undefined>(state: State, name: Name): Name {
  if (name === null || name === undefined) return name;
  if (name[0] === BY_KEY) return checkedProjectName(name.split(BY_KEY)[1]) as Name;
  const wanted = checkedProjectName(name);
  for (const [key, shown] of namesOf(state.present ?? state)) if (shown === wanted) return key as Name;
  if (isKeyTaken(state, wanted)) return wanted as Name;
  const former = state.marks.namings.filter(
    ({ of, value }) => value === wanted && projectSetting(state, of, "name"),
  );
  return (former.sort(compareWriting).at(-1)?.of ?? wanted) as Name;
}

/**
 * The names that marks give, by key. Devices that are apart can give two projects one name; all but the first
 * then show with a number, or their notes could not be reached.
 */
const namesOf = perVersion((state): ReadonlyMap<string, string> => {
  const wishes = [...state.marks.all(NOTEBOOK, "name").values()]
    .filter(({ of, value }) => of && value)
    .map(({ of, value }) => [of, value])
    .sort(([a], [b]) => compareText(a, b));
  const [named, wished] = [new Set(wishes.map(([key]) => key)), new Set(wishes.map(([, name]) => name))];
  for (const name of wished) if (!named.has(name) && tallies(state).has(name)) wishes.push([name, name]);
  // A repository's name is only a default, and yields to a project of the person's own.
  wishes.sort(([a], [b]) => Number(a.startsWith(REPOSITORY_KEY)) - Number(b.startsWith(REPOSITORY_KEY)));
  const [names, given] = [new Map<string, string>(), new Set<string>()];
  for (const [key, wish] of wishes) {
    const isFree = (name: string): boolean =>
      !given.has(name) && (name === wish || !(wished.has(name) || tallies(state).has(name)));
    let name = wish;
    for (let count = 2; !isFree(name); count++) name = `${wish.slice(0, 90)} (${count})`;
    names.set(key, name);
    given.add(name);
  }
  return names;
});

export function checkedProjectName(name: unknown): string {
  const clean = typeof name === "string" ? name.normalize("NFC").trim() : "";
  if (clean === "" || clean === "-" || clean.length > MAX_NAME || /[\p{Cc}\p{Zl}\p{Zp}]/u.test(clean)) {
    throw invalid(
      `A project's name is one line of 1 to ${MAX_NAME} characters, and not “-”. Choose another.`,
    );
  }
  return clean;
}

/** A mark on the notebook whose `of` is the project's key, or empty for notes without a project. */
export function projectSetting(state: State, project: string | null, key: string): string {
  return state.marks.value(NOTEBOOK, key, project ?? "");
}

export function tallyOf(state: State, project: string | null): Readonly<Tally> {
  return tallies(state).get(project) ?? NO_NOTES;
}

/** The keys of the projects that hold a note or were given a name, ordered by name. */
export function projectKeys(state: State): string[] {
  const keys = new Set<string>();
  for (const [key, { listed }] of tallies(state)) if (key !== null && listed > 0) keys.add(key);
  for (const { of, value } of state.marks.all(NOTEBOOK, "name").values()) if (of && value) keys.add(of);
  return [...keys].sort(
    (a, b) =>
      compareText(projectName(state, a).toLowerCase(), projectName(state, b).toLowerCase()) ||
      compareText(a, b),
  );
}

/** Whether any note, erased ones too, or a name mark uses this key. */
export function isKeyTaken(state: State, key: string): boolean {
  return tallies(state).has(key) || projectSetting(state, key, "name") !== "";
}
