import { h, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { logVersion, onNotebookEvent } from "./bridge.ts";

export interface Query<T> {
  /** The latest answer. It stays while the next is on its way, and goes on a failure. */
  data: T | undefined;
  /** The answer for the present `deps` has not come. A refresh after a change of the log is not busy. */
  busy: boolean;
  error: Error | undefined;
  retry: () => void;
  /** Shows the error, if there is one, with Try again. */
  failure: JSX.Element;
  /** The same, or a spinner until the first answer. */
  standIn: JSX.Element;
}

/** Asks again when `deps` or the log change, and on `status` events of that name. One plain call is `useRead`. */
export function useQuery<T>(
  ask: () => Promise<T>,
  deps: unknown[],
  { status }: { status?: string } = {},
): Query<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ to?: unknown[]; data?: T; error?: Error }>({});
  const question = [...deps, attempt];

  useEffect(() => {
    let [wanted, running, due] = [true, false, false];
    // Changes that come while an answer is on its way cost one more call in all.
    const refresh = async (): Promise<void> => {
      due = true;
      if (running) return;
      running = true;
      while (due && wanted) {
        due = false;
        try {
          const data = await ask();
          if (wanted) setAnswer({ to: question, data });
        } catch (error) {
          if (wanted) setAnswer({ to: question, error: error as Error });
        }
      }
      running = false;
    };
    const stops = [
      logVersion.subscribe(() => void refresh()),
      onNotebookEvent((event) => event.type === "status" && event.of === status && refresh()),
    ];
    return () => {
      wanted = false;
      for (const stop of stops) stop();
    };
  }, question);

  const busy = !answer.to?.every((value, index) => Object.is(value, question[index]));
  const [data, error] = [answer.data, busy ? undefined : answer.error];
  const retry = (): void => setAttempt(attempt + 1);
  const failure = h(Failure, { error, retry });
  return {
    data,
    busy,
    error,
    retry,
    failure,
    standIn: busy && data === undefined ? h<{ label?: string }>(Busy, {}) : failure,
  };
}
