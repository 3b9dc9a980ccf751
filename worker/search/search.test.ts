import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NOTEBOOK } from "../log/format/records.ts";
import { testNotebook } from "../testing/notebook.ts";
import { search } from "./search.ts";

async function notebookWith(notes) {
  const notebook = testNotebook();
  const written = [];
  for (const note of notes)
    written.push(await notebook.note(typeof note === "string" ? { text: note } : note));
  const texts = async (query, options) =>
    (await notebook.recall(query, options)).hits.map(({ note }) => note.text);
  return { ...notebook, written, texts };
}

const notes = [
  "Migrated the database to PostgreSQL",
  "Lunch at the Café Señor in Łódź",
  "明天在東京都開會",
  "서울에서 회의했다",
  "ラーメンを食べた",
  "The default port is 5555",
  "Sort by default, then port it",
  "getUserById returns `null`\tfor guests=1",
  "Rewrote it in C++",
  "Prefer => to function",
  "Купил новые книги",
  "She bought 🎉 balloons",
  "To be or not to be",
  { text: "Use pnpm", section: "Tooling" },
];
const assorted = await notebookWith(notes);

describe("words", () => {
  const { texts, search: explained } = assorted;

  test.each([
    ["DATABASE", 0],
    ["migrating databases", 0],
    ["postg", 0],
    ["postg migr", 0],
    ["databse", 0],
    ["dtaabase", 0],
    ["adtabase", 0],
    ["tatabase", 0],
    ["postgersqll", 0],
    ["potsgreslq", 0],
    ["migartions", 0],
    ["cafe senor lodz", 1],
    ["cafe\u0301", 1],
    ["京", 2],
    ["東京", 2],
    ["東京都開", 2],
    ["東京都的天氣怎麼樣", 2],
    ["서울", 3],
    ["ﾗｰﾒﾝ", 4],
    ['"default port"', 5],
    ["“Default Port”", 5],
    ["5555", 5],
    ["user", 7],
    ["getuserbyid", 7],
    ["guests", 7],
    ["c++", 8],
    ['"=>"', 9],
    ["=>", 9],
    ["книга", 10],
    ["🎉", 11],
    ["buy", 11],
    ['"not to be"', 12],
    ["tooling", 13],
  ])("%s finds one note", async (query, at) =>
    expect(await texts(query)).toEqual([notes[at].text ?? notes[at]]),
  );

  test.each(["", "  ", "5556", "京東", "東京開", '"port default"', '"default por"', "zebra", '""', "shelf:"])(
    "%j finds nothing",
    async (query) => expect(await texts(query)).toEqual([]),
  );

  test("any query is answered or refused, and marks only stretches of the text", () => {
    const words = notes.flatMap((note) => (note.text ?? note).split(" "));
    const piece = fc.oneof(
      fc.constantFrom(
        ...words,
        '"',
        "on:",
        "kind:",
        "project:",
        "last",
        "May",
        "0000-01",
        "31",
        "constructor",
        "\ud800",
      ),
      fc.string({ unit: "binary", maxLength: 4 }),
    );
    const isAnswered = async (pieces, joint) => {
      const found = await explained(pieces.join(joint), { limit: 9 }).catch((error) => error);
      if (found instanceof Error) expect(found.name).toBe("InvalidInput");
      for (const { note, ranges } of found.hits ?? []) {
        const edges = [0, ...ranges[note.id].flat(), note.text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
    };
    const pieces = fc.array(piece, { maxLength: 60, size: "max" });
    return fc.assert(fc.asyncProperty(pieces, fc.constantFrom(" ", ""), isAnswered));
  });

  test("a word that notes hold is not taken for a typo", async () =>
    expect(await texts("sort")).toEqual([notes[6]]));

  test.each([
    ["migrating databse", ["Migrated", "database"]],
    ["cafe lod", ["Café", "Łódź"]],
    ["東京", ["東京"]],
    ['"default port"', ["default port"]],
    ["user", ["User"]],
    ["/\\d{2}/", ["55", "55"]],
  ])("%s marks what matched", async (query, marked) => {
    const [{ note, ranges }] = (await explained(query, { limit: 1 })).hits;
    expect(ranges[note.id].map((range) => note.text.slice(...range))).toEqual(marked);
  });
});

const varied = [
  "The router is at 10.0.1.2",
  "The printer is at 10.0.2.1",
  "Upgraded the parser to v4.2.0",
  "Kept the linter at 4.0.2",
  "The server runs Node v18",
  "예산이 부족하다",
  "회의록을 공유했다",
  "وضعت العقد في الخزانة",
  "سافرنا بالقطار إلى فاس",
  "שמתי את המפתח בתיק",
  "کلید انبار پیش علی است",
  "شماره اتاق ۴۰۲ است",
  "Die Haftpflichtversicherung läuft im Mai aus",
  "The policy number is 48812093377120",
  "See ADR-0005 for the queue",
  "The Wi-Fi name is Attic",
  "Ich gehe zum Zahnarzt",
  "The backend costs 7400 a year",
  "कमरा ३१५",
  "집이 멀다",
];
const variety = await notebookWith(varied);

describe("words as people vary them", () => {
  const { texts } = variety;

  test.each([
    ["10.0.1.2", 0],
    ["10.0.2.1", 1],
    ["4.2.0", 2],
    ["v4.0.2", 3],
  ])("%s puts its own note first", async (query, at) => expect((await texts(query))[0]).toBe(varied[at]));

  test.each([
    ['"4.2.0"', 2],
    ["18", 4],
    ["예산은 얼마야", 5],
    ["부족해요", 5],
    ["회의록은", 6],
    ["집은", 19],
    ["عقد", 7],
    ["قطار", 8],
    ["والقطار", 8],
    ["תיק", 9],
    ["מפתח", 9],
    ["علي", 10],
    ["كليد", 10],
    ["402", 11],
    ["315", 18],
    ["Versicherung", 12],
    ["wann habe ich die Versicherung", 12],
    ["Arzt", 16],
    ["377120", 13],
    ["7120", 13],
    ["adr0005", 14],
    ["wifi", 15],
    ["back-end", 17],
    ["7,400", 17],
  ])("%s finds one note", async (query, at) => expect(await texts(query)).toEqual([varied[at]]));

  test.each(["wo wohne ich", "120", '"4.2.1"'])("%s finds nothing", async (query) =>
    expect(await texts(query)).toEqual([]),
  );
});

describe("ranking", () => {
  test("an old exact match beats a fresh, critical, weak one", async () => {
    const { texts } = await notebookWith([
      { text: "The staging database listens on 6432", at: "2025-10-02" },
      { text: "Staging is slow", kind: "correction", importance: "critical" },
      { text: "Stagingarea databasefile", kind: "correction", importance: "critical" },
    ]);
    expect((await texts("staging database"))[0]).toBe("The staging database listens on 6432");
  });

  test("of notes with the same terms the newest leads, unless another is more salient", async () => {
    const { texts, note } = await notebookWith([
      { text: "Staging port 1111, port of choice", shelf: "fact" },
      { text: "The port for staging is, after a long debate, 2222", shelf: "fact" },
    ]);
    expect((await texts("staging port"))[0]).toContain("2222");
    await note({ text: "Staging port 3333", shelf: "fact", importance: "critical", at: "2020-01-01" });
    expect((await texts("port"))[0]).toContain("3333");
  });

  test("the head of a chain about the thing beats fresh mentions of it", async () => {
    const { texts, note, written } = await notebookWith([
      { text: "The client is in Flutter", at: "2026-01-01" },
    ]);
    await note({ text: "Moving the client to Kotlin", at: "2026-02-01", replaces: [written[0].id] });
    await note({ text: "The client crashed", kind: "error", importance: "high" });
    expect((await texts("client"))[0]).toBe("Moving the client to Kotlin");
  });

  test("words side by side count for more", async () => {
    const { texts } = await notebookWith(["The support group met", "The group lacks any real support"]);
    expect((await texts("support group"))[0]).toBe("The support group met");
  });

  test("a neighbour borrows terms, but must match something itself", async () => {
    const { texts } = await notebookWith([
      { text: "Which hotel did we book?", origin: "chat" },
      { text: "In Lisbon it is the Aurora", origin: "chat" },
      { text: "Thanks", origin: "chat" },
      { text: "Lisbon is hilly", origin: "diary" },
    ]);
    expect(await texts("hotel lisbon")).toEqual([
      "Which hotel did we book?",
      "In Lisbon it is the Aurora",
      "Lisbon is hilly",
    ]);
    expect(await texts("hotel")).toEqual(["Which hotel did we book?"]);
  });

  test("a date lifts keywords, and finds notes by itself in a question", async () => {
    const { texts } = await notebookWith([
      { text: "Dentist visit", at: "2026-03-10" },
      { text: "Flat tyre", at: "2026-03-31T23:30:00-05:00" },
      { text: "Dentist again", at: "2026-05-10" },
    ]);
    expect(await texts("dentist last March")).toEqual(["Dentist visit", "Dentist again"]);
    expect(await texts("what happened in March?")).toEqual(["Flat tyre", "Dentist visit"]);
    expect(await texts("in March")).toEqual(["Flat tyre", "Dentist visit"]);
    expect(await texts("2026-03-10")).toEqual(["Dentist visit"]);
  });

  test("a date alone counts its own days, and not those beside it", async () => {
    const { texts } = await notebookWith([
      { text: "Before", at: "2026-05-24" },
      { text: "Within", at: "2026-05-27" },
      { text: "After", at: "2026-06-01" },
      { text: "It rained last week", at: "2025-01-01" },
    ]);
    expect(await texts("last week")).toEqual(["Within"]);
    expect(await texts("what did I do last week?")).toEqual(["Within"]);
  });

  test("a section that is the word beats a name that starts with it", async () => {
    const { texts } = await notebookWith([
      { text: "Drives a Škoda", section: "Car", at: "2025-01-01" },
      { text: "Carla called", importance: "critical" },
    ]);
    expect(await texts("car")).toEqual(["Drives a Škoda", "Carla called"]);
  });

  test("a name that is also a month is first a name", async () => {
    const { texts } = await notebookWith([
      "April likes tea",
      "June is April's aunt",
      { text: "Rain", at: "2026-04-02" },
    ]);
    expect((await texts("april")).at(-1)).toBe("Rain");
  });

  test("a longer list starts like a shorter one, and the reasons add up to the score", async () => {
    const words = ["alpha", "beta", "gamma", "delta", "omega"];
    const notebook = await notebookWith(
      Array.from({ length: 150 }, (_, i) => ({
        text: `${words[i % 5]} ${words[(i * i) % 4]} ${i}`,
        origin: "a",
      })),
    );
    const query = "What is Alpha beta gamm";
    const all = await notebook.texts(query, { limit: Number.POSITIVE_INFINITY });
    expect(all).toHaveLength((await notebook.recall(query, { limit: 0 })).total);
    for (const limit of [1, 50, 70])
      expect(await notebook.texts(query, { limit })).toEqual(all.slice(0, limit));
    const { hits } = await search(notebook.view(), query, { limit: 80 });
    for (const [i, { reasons }] of (await notebook.search(query, { limit: 80 })).hits.entries())
      expect(reasons.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(hits[i].score, 4);
  });
});

const plans = await notebookWith([
  { text: "plan a", project: "My Shop", shelf: "fact", at: "2026-01-31" },
  { text: "plan b", project: "home", kind: "decision", at: "2026-02-01" },
  { text: "plan c", kind: "error", at: "2026-05-27" },
]);

describe("filters", () => {
  const { texts, recall, view } = plans;

  test.each([
    ['plan project:"my shop"', "a"],
    ["project:- plan", "c"],
    ["project:home project:-", "cb"],
    ["plan project:nowhere", ""],
    ["plan shelf:facts", "a"],
    ["kind:dec,error", "cb"],
    ["after:2026-01 before:2026-05-27", "b"],
    ["since:2026-01-31 until:2026-02", "ba"],
    ['on:"last week"', "c"],
    ["shelf:journal /^plan/ before:2026-03", "b"],
  ])("%s", async (query, wanted) =>
    expect((await texts(query)).map((text) => text.at(-1)).join("")).toBe(wanted),
  );

  test.each(["shelf:attic", "after:2026-02-30", "on:soon", "x".repeat(4001), 5])("%#: is refused", (query) =>
    expect(recall(query)).rejects.toMatchObject({ name: "InvalidInput" }),
  );

  test("a project is found by its name today, and by its first while no other has that", async () => {
    const notebook = await notebookWith([
      { text: "old", project: "Garden" },
      { text: "new", project: "Plot" },
    ]);
    const rename = (of, value) =>
      notebook.core.act((writer) => writer.mark({ target: NOTEBOOK, key: "name", of, value }));
    await rename("Garden", "Yard");
    expect(await notebook.texts("project:garden")).toEqual(["old"]);
    await rename("Plot", "Garden");
    expect(await notebook.texts("project:garden")).toEqual(["new"]);
  });

  test("no query reaches past its scope", async () =>
    expect((await search(view(), 'plan project:"My Shop"', { project: "home", limit: 5 })).total).toBe(0));
});

describe("versions", () => {
  async function chain() {
    const notebook = await notebookWith([{ text: "Frontend framework is React", at: "2026-01-01" }]);
    const vue = await notebook.note({
      text: "Trying Vue",
      at: "2026-02-01",
      replaces: [notebook.written[0].id],
    });
    await notebook.recall("frontend");
    const svelte = await notebook.note({ text: "Switching to Svelte", at: "2026-03-01", replaces: [vue.id] });
    return { ...notebook, vue, svelte };
  }

  test.each(["frontend", "vue", "svelte", "react svelte", "/rea.t/", '"is react"'])(
    "%s gives the head once, with its history",
    async (query) => {
      const { total, hits } = await (await chain()).recall(query);
      expect([total, hits[0].note.text]).toEqual([1, "Switching to Svelte"]);
      expect(hits[0].earlier.map(({ text, status }) => `${status}: ${text}`)).toEqual([
        "replaced: Frontend framework is React",
        "replaced: Trying Vue",
      ]);
    },
  );

  test("it answers for any past date, and gives both heads of a conflict", async () => {
    const { texts, note, vue } = await chain();
    expect(await texts("frontend", { asOf: "2025-12-31" })).toEqual([]);
    expect(await texts("frontend", { asOf: "2026-02-15" })).toEqual(["Trying Vue"]);
    expect(await texts("/svelte/", { asOf: "2026-02-15" })).toEqual([]);
    await note({ text: "Going with Solid", replaces: [vue.id] });
    expect(await texts("frontend")).toEqual(["Going with Solid", "Switching to Svelte"]);
  });

  test("a chain without a current head is found only when the person asks", async () => {
    const { texts, retract, erase, svelte, view, search: explained } = await chain();
    await retract(svelte.id);
    expect(await explained("frontend", { limit: 5 })).toMatchObject({ total: 0, held: { struck: 1 } });
    expect(await texts("frontend include:struck")).toEqual(["Switching to Svelte"]);
    expect((await search(view(), "frontend include:struck", { limit: 5 })).total).toBe(0);
    await erase(svelte.id);
    expect(await explained("frontend", { limit: 5 })).toMatchObject({ total: 0, held: { struck: 1 } });
    expect(await texts("frontend include:struck")).toEqual(["Frontend framework is React"]);
  });

  test("a private version neither matches nor shows unless asked for", async () => {
    const { recall, edit, vue } = await chain();
    await edit(vue.id, { private: true });
    expect((await recall("vue")).total).toBe(0);
    // Its correction waits for the person's answer.
    expect((await recall("frontend")).total).toBe(0);
    expect((await recall("vue", { includePrivate: true })).hits[0].earlier).toHaveLength(2);
  });

  test("a forgotten note is found until the switch leaves it out", async () => {
    const { recall, texts, passDays, core, search: explained } = await notebookWith(["Saw a heron"]);
    passDays(42);
    expect((await recall("heron")).hits[0].note.tier).toBe("forgotten");
    await core.act((writer) => writer.mark({ target: NOTEBOOK, key: "leave-forgotten-out", value: "yes" }));
    expect(await explained("heron", { limit: 5 })).toMatchObject({ total: 0, held: { forgotten: 1 } });
    expect(await texts("heron include:forgotten")).toEqual(["Saw a heron"]);
  });
});

test("slashes within a query make no pattern", async () =>
  expect(await (await notebookWith(["see port 443"])).texts("/port/443")).toEqual(["see port 443"]));

test("the manual's examples find what it says", async () => {
  const rows = [
    ...readFileSync("docs/reference/search.md", "utf8").matchAll(
      /^\| `([^`]+)` \| ([^|\n]+) \| [^|\n]+ \|$/gm,
    ),
  ];
  const { texts } = await notebookWith(new Set(rows.map(([, , text]) => text)));
  expect(rows).toHaveLength(12);
  for (const [, query, text] of rows) expect(await texts(query)).toEqual([text]);
});
