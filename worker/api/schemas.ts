/** The schemas that calls are built from. Each takes its label, so that a refusal names the cause and the next step. */
import * as v from "valibot";
import { parseTime } from "../language/time.ts";
import {
  type Attribute,
  type AttributeName,
  attributesWhere,
  type NameWith,
  type ValueOf,
} from "../log/format/attributes.ts";
import { MAX_TEXT } from "../log/format/records.ts";
import type { Checkout } from "../platform/checkouts.ts";

type Schema<T> = v.GenericSchema<T>;
type Input<Entries extends v.ObjectEntries> = { [Name in keyof Entries]?: v.InferInput<Entries[Name]> };
type Output<Entries extends v.ObjectEntries> = { [Name in keyof Entries]?: v.InferOutput<Entries[Name]> };

export function text(label: string): Schema<string> {
  return v.string(`“${label}” must be text. Pass a string.`);
}

export function flag(label: string): Schema<boolean> {
  return v.boolean(
    ({ input }) => `“${label}” is “${String(input)}”, of type ${typeof input}. Give true or false.`,
  );
}

export function count(label: string, least: number, most = Number.POSITIVE_INFINITY): Schema<number> {
  const message = ({ input }: { input: unknown }): string => {
    const range = Number.isFinite(most)
      ? `from ${least} to ${most.toLocaleString("en")}`
      : `of ${least} or more`;
    return `“${label}” is ${String(input)}. Give a whole number ${range}.`;
  };
  const isInRange = (value: number): boolean =>
    Math.floor(value) === value && value >= least && value <= most;
  return v.pipe(v.number(message), v.check(isInRange, message));
}

export function choice<const T extends string>(label: string, values: readonly T[]): Schema<T> {
  return v.picklist(
    values,
    ({ input }) => `“${String(input)}” is no ${label}. Choose one of: ${values.join(", ")}.`,
  );
}

function time(label: string): Schema<string> {
  return v.pipe(
    text(label),
    v.check(
      (value) => !Number.isNaN(parseTime(value)),
      ({ input }) =>
        `“${input}” is no date for “${label}”. Write 2026-03-09, or 2026-03-09T14:30:00+01:00 with its offset.`,
    ),
  );
}

export function list<T extends v.GenericSchema>(label: string, item: T): v.ArraySchema<T, string> {
  return v.array(item, `“${label}” must be a list.`);
}

/** Null counts as left out. */
export function maybe<In, Out>(
  schema: v.GenericSchema<In, Out>,
): v.GenericSchema<In | null | undefined, Out | undefined> {
  return v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );
}

export function optionals<Entries extends v.ObjectEntries>(
  entries: Entries,
): { [Name in keyof Entries]: v.OptionalSchema<Entries[Name], undefined> } {
  return v.partial(v.object(entries)).entries as never;
}

/** An object that may be left out, as may each of its entries. Null is refused unless an entry takes it: see `maybe`. */
export function options<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<Input<Entries> | null | undefined, Output<Entries>> {
  const message = 'Options must be an object, such as { project: "home" }.';
  return v.pipe(
    v.nullish(
      v.custom((value) => !Array.isArray(value), message),
      {},
    ),
    v.object(optionals(entries), message),
  ) as never;
}

/** What an earlier call, or the host, gave the caller to pass on as it is. */
export function opaque<T>(): Schema<T> {
  return v.custom((value) => value !== undefined, "An argument is missing. Pass what the earlier call gave.");
}

/** A project's name, or null for the notes without one. */
export const PROJECT: Schema<string | null> = v.nullable(text("project"));

export const SCOPE = {
  project: PROJECT,
  asOf: maybe(text("asOf")),
  // Anything but true keeps private notes out.
  includePrivate: v.fallback(v.boolean(), false) as Schema<boolean>,
};

/** The name by which a screen follows long work, and cancels it. */
export const JOB = { job: text("job") };

/** A note's id, or a unique prefix of it. */
export const ID: Schema<string> = v.string("A note's id must be text. Pass a string.");

export const NOTE_TEXT: Schema<string> = v.pipe(
  text("text"),
  v.normalize("NFC"),
  v.check((typed) => typed.trim() !== "", "The note is empty. Write some text first."),
  v.check(
    (typed) => typed.length <= MAX_TEXT || [...typed].length <= MAX_TEXT,
    ({ input }) =>
      `The text has ${[...input].length} characters, and the limit is ${MAX_TEXT}. Split it into several notes.`,
  ),
);

/** An empty string counts as null, which stands for none. */
function clearable<T>(schema: Schema<T>): v.GenericSchema<T | "" | null, T | null> {
  return v.pipe(
    v.unknown(),
    v.transform((value) => (value === "" ? null : value)),
    v.nullable(schema),
  ) as never;
}

export function words(label: string): Schema<string> {
  return v.pipe(
    text(label),
    v.maxLength(MAX_TEXT, `“${label}” is longer than ${MAX_TEXT} characters. Shorten it.`),
  );
}

export function schemaOf(name: string, { type }: Attribute): Schema<unknown> {
  if (typeof type !== "string") return choice(name, type);
  if (type === "lines")
    return v.pipe(list(name, words(name)), v.maxLength(100, `“${name}” lists more than 100. Use a glob.`));
  return type === "ids" ? list(name, ID) : { flag, time, words, name: text }[type](name);
}

type Settable = Exclude<AttributeName, NameWith<{ internal: true }> | "project" | "replaces">;

/** All that a caller may set, but for the two that name other things. */
export const NOTE_ATTRIBUTES = Object.fromEntries(
  attributesWhere(({ internal, type }) => !internal && type !== "name" && type !== "ids").map(
    ([name, attribute]) => [name, clearable(schemaOf(name, attribute))],
  ),
) as { [Name in Settable]: v.GenericSchema<ValueOf<Name> | "" | null, ValueOf<Name> | null> };

/** What is in a note or a patch in a person's words. */
export function textsIn(note: object): string[] {
  return Object.values(note)
    .flat()
    .filter((value) => typeof value === "string");
}

/** Only the command makes one. */
export const CHECKOUT = opaque<Checkout>();

export const CALLER = options({
  agent: v.pipe(
    text("agent"),
    v.regex(
      /^[^\p{C}\s](?:[^\p{C}]{0,38}[^\p{C}\s])?$/u,
      "An agent's name is one line of 1 to 40 characters. Give one such as “aider”.",
    ),
  ),
  chat: v.pipe(text("chat"), v.regex(/^[\w-]{1,64}$/)),
  coding: flag("coding"),
  project: PROJECT,
  checkout: CHECKOUT,
  includePrivate: flag("includePrivate"),
});

export const NEW_NOTE = v.object(
  {
    ...optionals({
      ...NOTE_ATTRIBUTES,
      project: PROJECT,
      replaces: maybe(list("replaces", ID) as Schema<readonly string[]>),
    }),
    text: NOTE_TEXT,
  },
  'A note must be an object with a text, such as { text: "…" }.',
);
