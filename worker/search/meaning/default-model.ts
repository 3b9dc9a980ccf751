/** The model that one click downloads. The page states its size before the worker is asked. */
export const DEFAULT_MODEL = {
  name: "Xenova/all-MiniLM-L6-v2",
  hub: "https://huggingface.co",
  files: {
    tokenizerConfig: {
      path: "tokenizer_config.json",
      bytes: 366,
      sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    },
    tokenizer: {
      path: "tokenizer.json",
      bytes: 711_661,
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    weights: {
      path: "onnx/model_quantized.onnx",
      bytes: 22_972_370,
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  },
};

export const DEFAULT_MODEL_BYTES = Object.values(DEFAULT_MODEL.files).reduce(
  (sum, { bytes }) => sum + bytes,
  0,
);

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}
