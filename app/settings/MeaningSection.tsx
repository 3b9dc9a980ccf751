import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { DEFAULT_MODEL, DEFAULT_MODEL_BYTES, megabytes } from "../../worker/search/meaning/default-model.ts";
import type { ModelStatus } from "../../worker/search/meaning/upkeep.ts";
import { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { changeModel, downloadModel, IS_ON, modelChange, removeModel } from "./model-change.ts";

export function MeaningSection(): JSX.Element {
  const { data: model, failure } = useRead("model");
  const [hub, setHub] = useState(DEFAULT_MODEL.hub);
  const picker = useRef<HTMLInputElement>(null);
  const change = modelChange();
  const download = (
    <Button
      class={model ? undefined : "primary"}
      disabled={change.busy}
      onClick={() => downloadModel(hub.trim())}
    >
      Download the model ({megabytes(DEFAULT_MODEL_BYTES)})
    </Button>
  );
  const takeFolder = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) changeModel((job) => notebook.useModel(files, { job }), IS_ON);
  };

  return (
    <section class="card stack" aria-labelledby="meaning-title">
      <h2 id="meaning-title">Search by meaning</h2>
      <p>
        With a small language model, “what car do I have” finds “Drives a Škoda”, and “Moved to Porto” is seen
        to change “I live in Lisbon”. It runs on this device, also offline, and no note leaves it.
      </p>
      {failure}
      {model && <Status model={model} />}
      {model !== undefined && (
        <div class="row">
          {(!model?.isDefault || model.failure) && download}
          {model && <Button label="Remove the model" disabled={change.busy} onClick={removeModel} />}
        </div>
      )}
      <Progress job={change} label="Starting" />
      <Failure error={change.error} />
      <p class="muted small">
        This download knows English best. It comes from{" "}
        {URL.canParse(hub) ? new URL(hub).host : "the address below"}, and 15 MB more to run it come from this
        app’s own address.
      </p>
      <details>
        <summary>Other languages, or another source</summary>
        <div class="stack">
          <p class="muted small">
            For notes in several languages, use a multilingual sentence model, such as
            paraphrase-multilingual-MiniLM-L12-v2. Its folder must hold tokenizer.json, tokenizer_config.json
            and onnx/model_quantized.onnx.
          </p>
          <div class="row">
            <Button
              label="Use a model from a folder…"
              disabled={change.busy}
              onClick={() => picker.current?.click()}
            />
          </div>
          <input
            ref={picker}
            type="file"
            hidden
            aria-label="Model folder"
            {...{ webkitdirectory: true }}
            onChange={takeFolder}
          />
          <Field label="Download from" type="url" value={hub} onText={setHub} />
        </div>
      </details>
    </section>
  );
}

function Status({ model: { name, bytes, notes, indexed, failure } }: { model: ModelStatus }): JSX.Element {
  if (failure) return <Failure error={failure} />;
  return (
    <div class="stack tight">
      <p role="status">
        <strong>On</strong>, with {name} ({megabytes(bytes)}).{" "}
        {indexed < notes
          ? `It has read ${indexed.toLocaleString("en")} of ${plural(notes, "note")}, the newest first. The others are found by words meanwhile.`
          : notes > 0 && `It has read ${notes === 1 ? "your note" : `all ${plural(notes, "note")}`}.`}
      </p>
      {indexed < notes && <progress aria-label="Notes read" value={indexed} max={notes} />}
    </div>
  );
}
