/** What hooks and other processes may ask of the host, by `askHost`. */
import type { Notebook } from "../../worker/notebook.ts";

export interface Asked {
  /** Caught up with the log. Loaded only by a request that needs it. */
  notebook(): Promise<Notebook>;
  /** Steps down if another process has become the host. */
  yieldIfReplaced(): Promise<void>;
}

export const REQUESTS = {
  async ping(host: Asked): Promise<true> {
    await host.yieldIfReplaced();
    return true;
  },
  async embed(host: Asked, model: string, text: string): Promise<number[]> {
    return (await host.notebook()).embed(model, text);
  },
  /** Any call of the notebook. */
  async call(host: Asked, name: keyof Notebook, ...input: unknown[]): Promise<unknown> {
    return Reflect.apply((await host.notebook())[name], undefined, input);
  },
  /** Answers at once. */
  async chatStarts(host: Asked): Promise<void> {
    const prepare = async (): Promise<unknown> => {
      const notebook = await host.notebook();
      return Promise.all([notebook.nudgeSync("focus"), notebook.warmModel()]);
    };
    setImmediate(() => prepare().catch(() => {}));
  },
};

export type Requests = typeof REQUESTS;
