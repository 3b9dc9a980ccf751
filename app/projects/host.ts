import type { Answers } from "../../worker/api/tools/for-pages.ts";
import { notebook } from "../notebook/bridge.ts";
import { type Query, useQuery } from "../notebook/useQuery.ts";

type Input<Question extends keyof Answers> = Parameters<Answers[Question]>[0];
type Answer<Question extends keyof Answers> = Awaited<ReturnType<Answers[Question]>> | undefined;

/** Asks the command on this computer about its checkouts. An unpaired page gets nothing. */
export function askHost<Question extends keyof Answers>(
  question: Question,
  input: Input<Question>,
): Promise<Answer<Question>> {
  return notebook.askOfCheckouts(question, input) as Promise<Answer<Question>>;
}

/** The host learns of a change here a moment later, so it is asked again after each exchange with it. */
export function useHost<Question extends keyof Answers>(
  question: Question,
  input: Input<Question>,
): Query<Answer<Question>> {
  return useQuery(() => askHost(question, input), [JSON.stringify(input)], { status: "sync" });
}
