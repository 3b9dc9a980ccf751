import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { filesIn, modelFolder } from "../../../scripts/model.ts";
import { memoryPlatform } from "../../platform/memory/platform.ts";
import { startEmbedder } from "../../platform/node/embedder.ts";
import { testNotebook } from "../../testing/notebook.ts";
import { search } from "../search.ts";
import { nearPairs } from "./near-pairs.ts";

const folder = await modelFolder();
const files = filesIn(folder);
const installed = memoryPlatform().modelFolder;
await testNotebook({ modelFolder: installed, startEmbedder }).useModel(files);
const named = (name) => files.find((file) => file.name === name);
const real = await startEmbedder({
  weights: named("model_quantized.onnx"),
  tokenizer: named("tokenizer.json"),
  tokenizerConfig: named("tokenizer_config.json"),
});

/** All share one loaded model. `embedded` lists what this notebook gave it. */
function notebookWith(ports = {}) {
  const embedded = [];
  const embed = (text) => embedded.push(text) && real.embed(text);
  const notebook = testNotebook({
    modelFolder: installed,
    startEmbedder: async () => ({ embed, close() {} }),
    ...ports,
  });
  const found = async (query, o) => (await notebook.recall(query, o)).hits.map(({ note }) => note.text);
  const near = async (text, o) => (await notebook.nearest(text, o)).map(({ note }) => note.text);
  return { ...notebook, embedded, found, near };
}

const FACTS = [
  "I live in Lisbon",
  "Drives a Škoda Octavia",
  "Carla is my sister",
  "The database listens on port 5432",
];

async function filled(ports) {
  const notebook = notebookWith(ports);
  const notes = [];
  for (const text of FACTS) notes.push(await notebook.note({ text, shelf: "fact" }));
  await notebook.indexed();
  return { ...notebook, notes };
}

const cached = async ({ cache }) => Promise.all((await cache.keys("meaning/")).map(cache.get));
const vectorCount = async (store) =>
  (await cached(store)).reduce((sum, { keys }) => sum + (keys.length ?? 0), 0);

describe("searching", () => {
  test("other words find a note, and a foreign subject finds none", async () => {
    const { found, near, view, search: explained } = await filled();
    expect((await found("which city is home"))[0]).toBe(FACTS[0]);
    expect((await found("car"))[0]).toBe(FACTS[1]);
    expect((await near("Moved to Porto last month"))[0]).toBe(FACTS[0]);
    expect([await found("neutrino mass"), await near("Neutrinos have a tiny mass")]).toEqual([[], []]);
    expect((await explained("vehicle")).hits[0].reasons).toMatchObject([{ text: "Is close in meaning" }]);
    expect((await search(view(), "vehicle", { limit: 5 })).total).toBe(0);
  });

  test("what is literal matches exactly, and comes first", async () => {
    const { found, note } = await filled();
    await note({ text: "Bought 6432 paper clips" });
    expect(await found("5433")).toEqual([]);
    expect((await found("database port 6432"))[0]).toBe("Bought 6432 paper clips");
    expect(await found('vehicle "my sister"')).toEqual([FACTS[2]]);
    expect(await found("lisb")).toContain(FACTS[0]);
  });

  test("a half-typed or misspelt word finds its note first, as it does without the model", async () => {
    const notebook = await filled();
    const [ferry, aunt] = ["Took the ferry across", "Henrietta rang"].map(
      (text) => `${text} on the day that the roof was done`,
    );
    const others = [
      "Ferns need shade",
      "Iron rusts",
      "Fur coat",
      "Marcel is French",
      "Pierre",
      "Fermi",
      "Jean and Louis",
    ];
    for (const text of [ferry, aunt, ...others]) await notebook.note({ text });
    await notebook.indexed();
    for (const query of ["ferr", "ferrry", "Henri"])
      expect((await notebook.search(query)).hits[0].note.text).toBe(query === "Henri" ? aunt : ferry);
  });

  test.each([true, false])(
    "an agent's first notes list only one that could be outdated, model %s",
    async (model) => {
      const { noteTool } = notebookWith(model ? {} : { modelFolder: memoryPlatform().modelFolder });
      const near = async (text) =>
        (await noteTool({ text, shelf: "fact" }, { agent: "codex", project: "shop" })).json.nearest.map(
          ({ note }) => note.text,
        );
      const first = [
        "Use pnpm for every package in this repository, and commit its lock file.",
        "Amounts of money are integers in minor units in each package.",
        "The staging server restarts nightly, which drops open websocket connections.",
        "Screenshots in the repository are taken at two font sizes by the test runner.",
      ];
      for (const text of first) expect(await near(text)).toEqual([]);
      expect(await near("The staging server restarts on Sundays only.")).toEqual([first[2]]);
    },
  );

  test("a note's vector follows its when, also one that is given later", async () => {
    const { edit, notes, relevant, contextPreview } = await filled();
    await edit(notes[2].id, { when: "choosing a birthday present; relatives" });
    const hits = async (text) => (await relevant(text)).hits.map(({ note }) => note.text);
    expect(await hits("suggest a gift")).toEqual([FACTS[2]]);
    expect(await hits("go ahead")).toEqual([]);
    const { lines, text } = await contextPreview({ query: "suggest a gift" }, { message: true });
    expect(lines.filter(({ why }) => why === "focus").map(({ notes }) => notes[0].text)).toEqual([FACTS[2]]);
    expect(text).toMatch(/My message:\nsuggest a gift$/);
  });

  test("of two notes that say the same but for the answer, the newer leads", async () => {
    const { found, note } = await filled();
    for (const city of ["Paris", "Harare"]) await note({ text: `The capital of France is ${city}` });
    expect((await found("What is the capital of France?"))[0]).toContain("Harare");
  });

  test("a note that says the same does not hide the one that a change outdates", async () => {
    const { near, note } = await filled();
    await note({ text: "Sold the car and bought a Tesla" });
    expect(await near("Sold the car and bought a Tesla today")).toEqual([
      "Sold the car and bought a Tesla",
      FACTS[1],
    ]);
  });

  test("meaning reaches no further than words do", async () => {
    const { found, near, note, edit, retract, notes } = await filled();
    await note({ text: "Rides a red motorbike", project: "garage" });
    expect(await found("vehicle", { project: "garage" })).toEqual(["Rides a red motorbike"]);
    expect(await found("vehicle shelf:rule")).toEqual([]);
    expect(await found("vehicle", { asOf: "2020-01-01" })).toEqual([]);
    await edit(notes[1].id, { private: true });
    expect([...(await found("vehicle")), ...(await near("Sold the car"))]).not.toContain(FACTS[1]);
    expect(await near("Sold the car", { includePrivate: true })).toContain(FACTS[1]);
    const porto = await note({ text: "Porto, since May", replaces: [notes[0].id] });
    expect((await found("where is my residence"))[0]).toBe(porto.text);
    expect(await near("Left Lisbon")).not.toContain(FACTS[0]);
    await retract(porto.id);
    expect(await found("where is my residence")).not.toContain(porto.text);
  });

  test("someone who types gets words at once, and hears when the model has loaded", async () => {
    const { store } = await filled();
    let load = () => {};
    const loaded = new Promise((resolve) => (load = () => resolve({ ...real, close() {} })));
    const notebook = notebookWith({ store, startEmbedder: () => loaded });
    expect((await notebook.search("vehicle")).total).toBe(0);
    expect(await notebook.near("Lisbon is too dear", { typing: true })).toEqual([FACTS[0]]);
    await new Promise((resolve) => notebook.subscribe(({ of }) => of === "model" && resolve()).then(load));
    expect((await notebook.search("vehicle")).hits[0].note.text).toBe(FACTS[1]);
  });

  test("among many notes the signs of the vectors find the same one", async () => {
    const notebook = await filled();
    await notebook.core.act((writer) => {
      for (let i = 0; i < 1600; i++) writer.note({ text: `Watered the plants in bed ${i % 20}` });
    });
    await notebook.indexed();
    expect((await notebook.found("vehicle"))[0]).toBe(FACTS[1]);
  });
});

describe("vectors", () => {
  test("they are computed once, newest first, and a context without a focus needs none", async () => {
    const { store, embedded } = await filled();
    expect(embedded).toEqual(FACTS.toReversed());
    const reopened = notebookWith({ store });
    await reopened.indexed();
    await reopened.context();
    expect(reopened.embedded).toEqual([]);
    expect((await reopened.found("vehicle"))[0]).toBe(FACTS[1]);
  });

  test("single writes leave few pieces, and erasing takes its note's vector alone", async () => {
    const { note, indexSome, indexed, erase, store, notes, embedded, found } = await filled();
    for (let i = 0; i < 20; i++) await note({ text: `Chapter ${i}` }).then(indexSome);
    expect((await cached(store)).length).toBeLessThan(11);
    expect(await vectorCount(store)).toBe(24);
    await erase(notes[1].id);
    expect(await cached(store)).toEqual([]);
    await indexed();
    expect([await vectorCount(store), embedded.length]).toEqual([23, 24]);
    expect(await found("vehicle")).not.toContain(FACTS[1]);
  });

  test("a started notebook pairs a change with what it may outdate, once", async () => {
    const { note, start, close, view, lines, store, notes, retract } = await filled();
    const pairs = () => nearPairs(view()).map(({ earlier, later }) => [earlier.text, later.text]);
    await start();
    onTestFinished(close);
    await note({ text: "Moved to Porto last month", project: "elsewhere" });
    await note({ text: "Moved to Porto last month" });
    await vi.waitFor(() => expect(pairs()).toEqual([[FACTS[0], "Moved to Porto last month"]]), 20_000);
    for (const key of await store.cache.keys("")) await store.cache.delete(key);
    const reopened = notebookWith({ store });
    await reopened.indexed();
    expect(reopened.lines()).toEqual(lines());
    await retract(notes[0].id);
    expect(pairs()).toEqual([]);
  });
});

describe("getting the model", () => {
  async function hub(sendWeights) {
    const server = createServer(({ url }, response) => {
      const file = readFileSync(join(folder, url.split("/resolve/main/")[1]));
      if (url.endsWith(".onnx")) sendWeights(response, file);
      else response.end(file);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }
  const definition = JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8"));
  definition.model.vocab.the = 50_000;
  const otherTokenizer = new File([JSON.stringify(definition)], "tokenizer.json");
  const bare = () => filled({ modelFolder: memoryPlatform().modelFolder });

  test.each([
    ["answered 503", (response) => response.writeHead(503).end()],
    ["only part", (response, file) => response.write(file.subarray(0, 5000), () => response.destroy())],
    ["altered", (response, file) => response.end(file.fill(7, 9000, 9001))],
    ["could not be reached", (response) => response.destroy()],
  ])("a download that fails says “%s”, and leaves words working", async (cause, send) => {
    const { getModel, model, found, core } = await bare();
    await expect(getModel({ hub: await hub(send) })).rejects.toMatchObject({
      name: "RemoteFailed",
      message: expect.stringContaining(cause),
    });
    expect([await model(), await core.platform.modelFolder.list(), await found("lisbon")]).toEqual([
      null,
      [],
      [FACTS[0]],
    ]);
  });

  test("a download shows progress and can be cancelled", async () => {
    const { getModel, subscribe, cancel, model } = await bare();
    await subscribe(({ done }) => done > 1e6 && cancel("model"));
    const stalling = await hub((response, file) => response.write(file.subarray(0, 2e6)));
    await expect(getModel({ hub: stalling, job: "model" })).rejects.toMatchObject({ name: "Cancelled" });
    expect(await model()).toBe(null);
  });

  test("a damaged model says so, until it is got again; removing it leaves nothing", async () => {
    const { store } = await bare();
    const { modelFolder: kept } = memoryPlatform();
    const { getModel, model, found, indexed, removeModel } = notebookWith({ store, modelFolder: kept });
    const address = await hub((response, file) => response.end(file));
    await getModel({ hub: address });
    await kept.write((await kept.list()).find(({ name }) => name.endsWith("weights")).name, "rot");
    expect(await found("lisbon")).toEqual([FACTS[0]]);
    expect((await model()).failure).toContain("damaged");
    await expect(indexed()).rejects.toThrow("damaged");
    await getModel({ hub: address });
    await indexed();
    expect(await model()).toMatchObject({ isDefault: true, notes: 4, indexed: 4, failure: undefined });
    await removeModel();
    expect([await kept.list(), await cached(store), await found("vehicle")]).toEqual([[], [], []]);
  });

  test.each([
    ["lacks tokenizer.json", files.filter(({ name }) => name !== "tokenizer.json")],
    [".onnx file could not be loaded", [new File(["no weights"], "onnx/model_quantized.onnx"), ...files]],
    ["tokenizer.json is not JSON", [new File(["{"], "tokenizer.json"), ...files]],
    ["does not take what its tokenizer gives", [otherTokenizer, ...files]],
    ["as a File", ["model.onnx"]],
  ])("files that are no model are refused with “%s”, and the one before stays", async (cause, given) => {
    const { useModel, model } = notebookWith({ startEmbedder });
    await expect(useModel(given)).rejects.toMatchObject({
      name: "InvalidInput",
      message: expect.stringContaining(cause),
    });
    expect(await model()).toMatchObject({ isDefault: true });
  });
});

test("without a model the nearest notes share a word that says something", async () => {
  const { near, note, indexed, lines } = await filled({ modelFolder: memoryPlatform().modelFolder });
  await note({ text: "Got a new kettle last week" });
  expect(await near("The database moved to another host")).toEqual([FACTS[3]]);
  expect(await near("Got a new telescope last week")).toEqual([]);
  await indexed();
  expect(lines()).toHaveLength(5);
});
