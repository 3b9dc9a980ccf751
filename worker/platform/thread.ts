/** A thread that answers each request once, in order. */
export interface Thread<Request> {
  ask<Reply>(request: Request): Promise<Reply>;
  /** Whatever is still unanswered fails. */
  end(): void;
}

export type Outcome = { reply: unknown } | { failure: string };

interface Wiring<Request> {
  send(request: Request): void;
  end(): void;
  /** Hears whether an answer is due. */
  setBusy?(isBusy: boolean): void;
}

/** `start` is handed what to call with each outcome, and when the thread has died. */
export function threadOf<Request>(
  start: (hear: (outcome: Outcome) => void, fail: (error: Error) => void) => Wiring<Request>,
): Thread<Request> {
  const waiting: { resolve(reply: never): void; reject(error: Error): void }[] = [];
  let death: Error | undefined;
  const fail = (error: Error): void => {
    death ??= error;
    for (const { reject } of waiting.splice(0)) reject(death);
  };
  const wiring = start((outcome) => {
    const asker = waiting.shift();
    wiring.setBusy?.(waiting.length > 0);
    if ("reply" in outcome) asker?.resolve(outcome.reply as never);
    else asker?.reject(new Error(outcome.failure));
  }, fail);
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (death) throw death;
        waiting.push({ resolve, reject });
        wiring.setBusy?.(true);
        wiring.send(request);
      }),
    end() {
      fail(new Error("it was stopped"));
      wiring.end();
    },
  };
}

/** The thread's own side. Node starts threads from source text, so this uses nothing from outside itself. */
export function answering<Request>(
  answer: (request: Request) => unknown,
  post: (outcome: Outcome) => void,
): (request: Request) => void {
  let queue = Promise.resolve();
  return (request) => {
    queue = queue
      .then(() => answer(request))
      .then(
        (reply) => post({ reply }),
        (error) => post({ failure: String(error?.message ?? error) }),
      );
  };
}
