import type * as Runtime from "onnxruntime-web/wasm";

/** First the runtime's code and the model, then one text's tokens at a time. */
export type SessionRequest = { wasm: ArrayBuffer; weights: ArrayBuffer } | { tokens: number[] };

/**
 * What a model's thread does. Node runs it from its source text, so it uses nothing from outside itself, and has
 * no named inner function, which tsx would wrap in a call of its own.
 */
export function session(
  runtime: Promise<typeof Runtime>,
): (request: SessionRequest) => Promise<Float32Array | null> {
  let model: Runtime.InferenceSession;
  // The runtime would print its errors too.
  const quietly = { logSeverityLevel: 4 } as const;
  return async (request) => {
    const { env, InferenceSession, Tensor } = await runtime;
    try {
      if ("wasm" in request) {
        Object.assign(env.wasm, { wasmBinary: request.wasm, numThreads: 1 });
        model = await InferenceSession.create(request.weights, quietly);
        return null;
      }
      const { tokens } = request;
      const inputs = model.inputNames.map((name) => {
        const values = name === "input_ids" ? tokens : tokens.map(() => Number(name === "attention_mask"));
        return [name, new Tensor("int64", BigInt64Array.from(values, BigInt), [1, tokens.length])];
      });
      const { data, dims } = (await model.run(Object.fromEntries(inputs), quietly))[model.outputNames[0]];
      // The mean over the tokens, scaled to length 1.
      const sum = new Float32Array(dims[dims.length - 1]);
      for (let i = 0; i < data.length; i++) sum[i % sum.length] += data[i] as number;
      const length = Math.hypot(...sum);
      return sum.map((value) => value / length);
    } catch (error) {
      const cause = "wasm" in request ? "could not be loaded" : "does not take what its tokenizer gives";
      // Its messages start with codes that tell a person nothing.
      const detail = String(error).replace(/^.*(?:MESSAGE|Message|Error): |\.?\s*$/gs, "");
      throw new Error(`its .onnx file ${cause} (${detail})`);
    }
  };
}
