/** A call is defined once. Its types, its checks and its JSON Schema all derive from the definition. */
import { type GenericSchema, type InferInput, type InferOutput, safeParse } from "valibot";
import { invalid } from "../refusal.ts";
import type { Core } from "./core.ts";

type Schemas = readonly GenericSchema[];
type Checked<Input extends Schemas> = { -readonly [I in keyof Input]: InferOutput<Input[I]> };
/** Arguments at the end may be left out if their schemas allow it. */
type Given<Input extends Schemas> = Input extends readonly [
  ...infer Before extends Schemas,
  infer Last extends GenericSchema,
]
  ? undefined extends InferInput<Last>
    ? [...Given<Before>, InferInput<Last>?]
    : { -readonly [I in keyof Input]: InferInput<Input[I]> }
  : [];

export interface Call<Input extends Schemas, Result> {
  /** A schema for each argument. */
  input: Input;
  run(core: Core, ...args: Checked<Input>): Result;
}

export type Bound<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends Call<infer Input, infer Result>
    ? (...args: Given<Input>) => Promise<Awaited<Result>>
    : never;
};

export type ResultOf<Defined> = Defined extends { run(...args: never): infer Result }
  ? Awaited<Result>
  : never;

export function call<const Input extends Schemas, Result>(
  input: Input,
  run: Call<Input, Result>["run"],
): Call<Input, Result> {
  return { input, run };
}

/** A call that only reads, and gives the words of notes. It starts again if text is erased meanwhile. */
export function read<const Input extends Schemas, Result>(
  input: Input,
  run: Call<Input, Promise<Result>>["run"],
): Call<Input, Promise<Result>> {
  return call(input, (core, ...args) => core.unerased(() => run(core, ...args)));
}

/** These calls of a module, which loads when one of them is first made. */
export function onDemand<Calls, Name extends keyof Calls>(
  load: () => Promise<{ calls: Calls }>,
  names: Name[],
): Pick<Calls, Name> {
  return Object.fromEntries(names.map((name) => [name, async () => (await load()).calls[name]])) as never;
}

export function checked<Schema extends GenericSchema>(schema: Schema, value: unknown): InferOutput<Schema> {
  const { success, output, issues } = safeParse(schema, value, { abortEarly: true });
  if (!success) throw invalid(issues[0].message);
  return output;
}

export function bind<Calls extends object>(core: Core, calls: Calls): Bound<Calls> {
  type Defined = Call<Schemas, unknown>;
  const bound = Object.entries(calls).map(([name, defined]: [string, Defined | (() => Promise<Defined>)]) => [
    name,
    async (...args: unknown[]) => {
      const { input, run } = typeof defined === "function" ? await defined() : defined;
      return run(core, ...input.map((schema, i) => checked(schema, args[i])));
    },
  ]);
  return Object.fromEntries(bound);
}
