import type { HostedView } from "../host.ts";
import { embedSome } from "./filling.ts";
import { runningModel } from "./running-model.ts";
import { unit, type Vectors } from "./vectors.ts";

/** A call fills in this many notes first, so that one that was just written is found. */
export const FEW = 8;

/** What a query means, and the vectors to compare that with. */
export interface Sense {
  vector: Float32Array;
  vectors: Vectors;
}

export interface Patience {
  /** A person is typing: answer by words while the model loads. A `status` event tells when it has. */
  typing?: boolean;
}

/** The mean of several wordings of one text. Undefined where words must do: the model is missing, fails or loads. */
export async function senseOf(
  { state, host }: HostedView,
  wordings: string[],
  { typing }: Patience,
): Promise<Sense | undefined> {
  const running = host && (await runningModel(host));
  if (!running) return undefined;
  if (typing && !running.isLoaded) {
    running.embed("").catch(() => {});
    return undefined;
  }
  try {
    const { vectors } = running;
    const [sum, ...others] = await Promise.all(wordings.map((text) => running.embed(text)));
    await (typing ? vectors.lacking() : embedSome(running, FEW));
    const vector = sum.map((value, i) => others.reduce((total, other) => total + other[i], value));
    // Erasing meanwhile may have given the notes other numbers.
    if (vectors.era !== state.era) return undefined;
    return { vector: unit(vector), vectors };
  } catch {
    return undefined;
  }
}
