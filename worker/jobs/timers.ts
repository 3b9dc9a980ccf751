/** The timers of one notebook. None runs before `start`, and none outlives `stop`. */
export class Timers {
  private running?: Set<ReturnType<typeof setTimeout>>;

  start(): void {
    this.running ??= new Set();
  }

  stop(): void {
    for (const timer of this.running ?? []) clearTimeout(timer);
    this.running = undefined;
  }

  /** Gives the function that calls it off. */
  after(millis: number, work: () => unknown): () => void {
    const { running } = this;
    if (!running) return () => {};
    const callOff = (): void => {
      clearTimeout(timer);
      running.delete(timer);
    };
    const timer = setTimeout(() => {
      callOff();
      work();
    }, millis);
    running.add(timer);
    return callOff;
  }

  every(millis: number, work: () => unknown): void {
    this.after(millis, () => {
      this.every(millis, work);
      work();
    });
  }
}
