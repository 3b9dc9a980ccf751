/** The chosen model at work in one notebook. It is loaded only to embed, and let go when idle. */

import type { State } from "../../log/state/state.ts";
import type { Embedder, ModelFiles } from "../../platform/ports.ts";
import { refusal } from "../../refusal.ts";
import type { Host } from "../host.ts";
import { chosenModel, fileOf, type Model, type Part } from "./chosen-model.ts";
import { causeOf } from "./install.ts";
import { VectorCache } from "./vector-cache.ts";
import { Vectors } from "./vectors.ts";

/** In milliseconds. A home's host stays warm between a chat's prompts. */
const [IDLE_FOR, HOST_IDLE_FOR, RETRY_AFTER] = [120_000, 900_000, 60_000];

export class RunningModel {
  /** Why it does not work, as a sentence with the next step. */
  failure?: { message: string; at: number };
  /** `embed` would not have to load it first. */
  isLoaded = false;
  private embedder?: Promise<Embedder>;
  private cache?: VectorCache;
  private readonly laidOut = new WeakMap<State, Vectors>();
  private stayLoaded?: () => void;

  constructor(
    readonly host: Host,
    readonly model: Model,
  ) {}

  /** Those of the present state. */
  get vectors(): Vectors {
    return this.vectorsOf(this.host.ledger.state);
  }

  /** A team's notes have a state of their own, and share the cache. */
  vectorsOf(asked: State): Vectors {
    const [{ host, model }, state] = [this, asked.present ?? asked];
    if (this.cache?.era !== host.ledger.state.era) this.cache = new VectorCache(host, model, this.cache);
    if (this.laidOut.get(state)?.cache !== this.cache)
      this.laidOut.set(state, new Vectors(state, this.cache));
    return this.laidOut.get(state) as Vectors;
  }

  async embed(text: string): Promise<Float32Array> {
    const vector = await this.host.platform.embedOnHost?.(this.model.id, text).catch(({ message }) => {
      this.failure = { message, at: 0 };
      throw refusal("StorageUnavailable", message);
    });
    if (!vector) return this.embedHere(text);
    this.letGo();
    this.failure = undefined;
    return vector;
  }

  async embedHere(text: string): Promise<Float32Array> {
    const { timers, platform } = this.host;
    if (this.failure && platform.clock.now() - this.failure.at < RETRY_AFTER)
      throw refusal("StorageUnavailable", this.failure.message);
    this.stayLoaded?.();
    this.embedder ??= this.load();
    const { embedder } = this;
    try {
      const vector = await (await embedder).embed(text);
      this.stayLoaded?.();
      this.stayLoaded = timers.after(platform.embedOnHost ? HOST_IDLE_FOR : IDLE_FOR, () => this.letGo());
      if (!this.isLoaded) {
        [this.isLoaded, this.failure] = [true, undefined];
        this.announce();
      }
      return vector;
    } catch (error) {
      const message = `The model does not run: ${causeOf(error)}. Search goes by words until you get the model again.`;
      if (embedder === this.embedder) {
        this.letGo();
        this.failure = { message, at: platform.clock.now() };
        this.announce();
      }
      throw refusal("StorageUnavailable", message);
    }
  }

  announce(): void {
    this.host.emit({ type: "status", of: "model" });
  }

  letGo(): void {
    this.embedder?.then(({ close }) => close()).catch(() => {});
    [this.embedder, this.isLoaded] = [undefined, false];
  }

  private async load(): Promise<Embedder> {
    const { platform } = this.host;
    const files = {} as ModelFiles;
    for (const [part, hash] of Object.entries(this.model.hashes) as [Part, string][]) {
      const file = await platform.modelFolder.read(fileOf(this.model.id, part));
      if (!file || (await platform.sha256(file)) !== hash)
        throw new Error(`one of its files is ${file ? "damaged" : "missing"}`);
      files[part] = file;
    }
    return platform.startEmbedder(files);
  }
}

const running = new WeakMap<Host, RunningModel>();

/** Undefined if this device has no model. */
export async function runningModel(host: Host): Promise<RunningModel | undefined> {
  const model = await chosenModel(host.platform);
  const before = running.get(host);
  if (before?.model.id === model?.id) return before;
  before?.letGo();
  if (model) running.set(host, new RunningModel(host, model));
  else running.delete(host);
  return running.get(host);
}
