import type { NewNote } from "../../worker/notes/note.ts";

type SampleNote = [daysAgo: number, text: string, attributes?: Omit<NewNote, "text">];

const decision = { kind: "decision", importance: "high" } as const;
const action = { kind: "action" } as const;
const error = { kind: "error" } as const;
const setup = { shelf: "fact", section: "Dev setup", source: "README.md" } as const;

/** Three months of an invented birdwatching app, oldest first. */
export const SAMPLE_NOTES: SampleNote[] = [
  [96, "Answer briefly, and give the reason before the code.", { shelf: "rule", project: null }],
  [96, "Use metric units and 24-hour times.", { shelf: "rule", project: null }],
  [95, "Warbler is a field notebook for birdwatchers that has to work without a signal.", { shelf: "fact" }],
  [94, "Frontend framework is React.", { ...decision, shelf: "fact", topic: "frontend framework" }],
  [94, "Storage is SQLite.", { ...decision, shelf: "fact", topic: "storage" }],
  [93, "The development server listens on port 5555.", setup],
  [93, "Species names come from data/taxonomy.csv.", setup],
  [92, "Run the tests before calling a change done.", { shelf: "rule" }],
  [90, "Built the sighting form with species, count and place.", action],
  [87, "Added the map with a marker for each sighting.", action],
  [84, "Map tiles fail to load in the marsh, where there is no signal.", error],
  [83, "Cached tiles for the last three areas that were viewed.", action],
  [78, "Testers type four-letter banding codes more often than full names."],
  [77, "Search now accepts banding codes such as YEWA.", action],
  [
    70,
    "Locations of rare species are blurred to 10 km, to protect nests.",
    { ...decision, importance: "critical" },
  ],
  [66, "The geocoder returns nothing for most nature reserves.", error],
  [64, "Replaced the geocoder with a bundled list of reserves.", action],
  [58, "Beta builds ship on Mondays.", { shelf: "fact" }],
  [55, "Constant GPS drains a phone in four hours."],
  [54, "Position is read only when a sighting is saved.", { kind: "decision" }],
  [47, "The first load takes nine seconds on an old phone.", error],
  [
    41,
    "Switching to Svelte, for a smaller bundle.",
    { ...decision, shelf: "fact", topic: "frontend framework" },
  ],
  [38, "Rewrote the sighting form; the first load is down to three seconds.", action],
  [33, "Dropped bird identification from photos, too costly.", { kind: "decision" }],
  [29, "Dawn counts were filed under the previous day.", error],
  [
    28,
    "Dates are stored with their UTC offset, not as plain UTC.",
    { kind: "correction", importance: "high" },
  ],
  [22, "Two clubs asked for shared checklists."],
  [
    18,
    "Show a screenshot with every change to the interface.",
    { shelf: "rule", basis: "inferred", origin: "design chat" },
  ],
  [
    15,
    "Storage is Postgres, since shared checklists need several writers.",
    { ...decision, shelf: "fact", topic: "storage" },
  ],
  [13, "Moved 41,000 sightings to the new database.", action],
  [11, "The hosting budget is 40 euros a month.", { shelf: "fact", private: true }],
  [9, "Added the map filter by species and season.", action],
  [6, "Shared checklists: invitations work, leaving a group is next.", { shelf: "state" }],
  [4, "Beta builds ship on Thursdays.", { shelf: "fact" }],
  [3, "Audio clips over 20 MB time out on upload.", error],
  [2, "Compressed recordings to Opus before upload.", action],
  [1, "CSV export: columns are done, the date format is next.", { shelf: "state" }],
  [0, "Testers with gloves miss the small save button."],
];
