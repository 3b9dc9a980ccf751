import type { JSX } from "preact";
import { DEFAULT_MODEL, DEFAULT_MODEL_BYTES, megabytes } from "../../worker/search/meaning/default-model.ts";
import { isSample } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Progress } from "../ui/Progress.tsx";
import { downloadModel, modelChange } from "./model-change.ts";

/** One press, for as long as there is no model. */
export function ModelOffer(): JSX.Element | null {
  const { data: model } = useRead("model");
  const change = modelChange();
  if (model !== null || isSample) return null;
  return (
    <div class="stack tight">
      <div class="notice row">
        <p class="grow">
          Search by meaning finds a note in other words too. It needs one download from{" "}
          {new URL(DEFAULT_MODEL.hub).host}, and no note leaves this device.
        </p>
        <Button disabled={change.busy} onClick={() => downloadModel(DEFAULT_MODEL.hub)}>
          Download the model ({megabytes(DEFAULT_MODEL_BYTES)})
        </Button>
      </div>
      <Progress job={change} label="Starting" />
      <Failure error={change.error} />
    </div>
  );
}
