/** What a paired page may ask its home, by `PairedHome.ask`. Input and answer are JSON. */
import { chosenModel } from "../../worker/search/meaning/chosen-model.ts";
import type { Invocation } from "../invocation.ts";

/** The input is whatever the page sent: hand it to a call of the notebook, which checks it. */
export const QUESTIONS: Record<string, (invocation: Invocation, input: never) => Promise<unknown>> = {
  place: async ({ home }) => home,
  given: async (invocation) => (await invocation.notebook()).askOfCheckouts("given"),
  findings: async (invocation) => (await invocation.notebook()).askOfCheckouts("findings"),
  checkouts: async (invocation, { question, input }) =>
    (await invocation.notebook()).askOfCheckouts(question, input),
  damage: async (invocation) => (await invocation.platform()).store.losses.list()[0],
  model: async (invocation) => chosenModel(await invocation.platform()),
};
