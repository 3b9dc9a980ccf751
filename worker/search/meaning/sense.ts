import type { HostedView } from "../host.ts";
import { embedSome } from "./filling.ts";
import { runningModel } from "./running-model.ts";
import { blend, type Vectors } from "./vectors.ts";

/** A call fills in this many notes first, so that one that was just written is found. */
export const FEW = 8;

/** What a query means, and the vectors to compare that with. */
export interface Sense {
  vector: Float32Array;
  /** One for each wording. */
  parts: Float32Array[];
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
    const vectors = running.vectorsOf(state);
    const parts = await Promise.all(wordings.map((text) => running.embed(text)));
    await (typing ? vectors.lacking() : embedSome(running, FEW, undefined, vectors));
    // Erasing meanwhile may have given the notes other numbers.
    return vectors.era === state.era ? { vector: blend(parts), parts, vectors } : undefined;
  } catch {
    return undefined;
  }
}
