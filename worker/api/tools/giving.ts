import { reachFor } from "../../agents/caller.ts";
import { asGivenHere, relevantTo } from "../../context/finding.ts";
import { textOf } from "../../context/frame.ts";
import {
  type Chat,
  type ChatChange,
  changeChat,
  chatKey,
  readChat,
  startTokens,
} from "../../context/handoffs/chats.ts";
import { type Handed, type HandoffKind, handedIn } from "../../context/handoffs/handed.ts";
import { recordHandoff } from "../../context/handoffs/store.ts";
import type { Line } from "../../context/lines.ts";
import { hadIn, linesFor, MOST_NOTES, OPENING, outdatedIn, type Where } from "../../context/moments.ts";
import { BUDGET } from "../../language/budget.ts";
import { tokenCounter } from "../../language/tokens.ts";
import type { Entry } from "../../log/state/entry.ts";
import { maySee, reachOf } from "../../notes/audience.ts";
import { isScopedRule } from "../../search/about.ts";
import { damageIn } from "../../sync/damage.ts";
import { call, read } from "../call.ts";
import type { Core } from "../core.ts";
import { maybe, opaque, options, SCOPE, text } from "../schemas.ts";
import { syncer } from "../sync-parts.ts";
import { FILES, MOMENT, type Moment } from "./moment.ts";
import { viewFor } from "./placed.ts";
import { presenterFor } from "./told.ts";

const SEVERAL_FILES = 3;
/** So many of the latest notes are looked through for one that the chat saved. */
const LATEST = 500;
const ASK_TO_SAVE =
  "You changed several files and saved nothing to my memory. If you learned something that a later chat needs and the code does not say, save it with Carryover's note, and say when it will matter. If not, just finish.";

export interface Receipt {
  agent: string;
  handed: Handed[];
  change?: ChatChange;
}

export interface Answer {
  /** Empty for no output. */
  text: string;
  /** For `printed`. Undefined if there is nothing to record. */
  receipt?: Receipt;
  /** How many of the person's own rules a start has no room for. */
  rulesLeftOut?: number;
}

type Given = Pick<Answer, "text" | "rulesLeftOut"> & { handed?: Handed[]; change?: Omit<ChatChange, "key"> };

export const calls = {
  /** What a chat should be given now, which is mostly nothing. It records nothing. */
  atMoment: read([MOMENT], async (core, moment): Promise<Answer> => {
    const { agent = "" } = moment.callers[0].caller;
    const { store } = core.platform;
    // A hook has no other way to tell the agent.
    const damage = await damageIn(store);
    if (damage) return { text: ["start", "subagent", "prompt"].includes(moment.kind) ? damage : "" };
    const key = moment.chat && chatKey(agent, moment.chat, moment.subagent);
    const chat = key ? await readChat(store.local, key) : undefined;
    const { handed = [], change, ...answer } = await givenAt(core, moment, chat);
    const receipt = { agent, handed, change: key && change ? { ...change, key } : undefined };
    return { ...answer, receipt: handed.length > 0 || receipt.change ? receipt : undefined };
  }),

  /** What atMoment gave has reached the client. */
  printed: call([opaque<Receipt>()], async ({ ledger }, { agent, handed, change }): Promise<void> => {
    // A full or read-only disk keeps no agent from its memory.
    if (change) await changeChat(ledger.store.local, change, ledger.clock.now()).catch(() => {});
    for (const each of handed) await recordHandoff(ledger, agent, each);
  }),

  relevant: read(
    [text("text"), options({ ...SCOPE, files: maybe(FILES) })],
    async (core, task, { files = [], ...scope }) => {
      const { view: plain, project = null } = await core.forAgents(scope);
      const view = await viewFor(core, { project: scope.project ?? null }, plain);
      const paths = files.map((file) => file.replaceAll("\\", "/").replace(/^\.?\/+/, ""));
      const reach = reachOf(view.state, project);
      const found = await relevantTo(view, reach, { text: task, files: paths });
      const others = new Set<Entry>();
      for (const hit of found.filter((entry) => !isScopedRule(entry))) {
        const together = asGivenHere(view, hit, (entry) => maySee(reach, entry));
        if (others.size === 0 || new Set([...others, ...together]).size <= MOST_NOTES)
          for (const entry of together) others.add(entry);
      }
      const present = presenterFor(view, {}, () => true);
      return { hits: [...found.filter(isScopedRule), ...others].map((entry) => ({ note: present(entry) })) };
    },
  ),
};

async function givenAt(core: Core, moment: Moment, chat?: Chat): Promise<Given> {
  const { kind, callers } = moment;
  if (kind === "lost") return { text: "", change: { afresh: true, lacksStart: true } };
  if (kind === "stop") return atStop(core, moment, chat);
  const { view } = await core.forAgents();
  const places = await Promise.all(
    callers.map(async ({ caller }) => ({
      view: await viewFor(core, caller, view),
      reach: reachFor(view.state, caller),
    })),
  );
  if (kind === "start" || kind === "subagent") return atStart(core, moment, places);
  const lacksStart = chat
    ? chat.lacksStart
    : moment.start === "lostUnlessSeen" && kind === "prompt" && moment.chat !== undefined;
  if (!lacksStart) return onTheWay(core, moment, places, chat);
  const size = { ...moment.size, most: 0.75 * moment.size.most };
  const start = await atStart(core, { ...moment, kind: "start", size, start: "kept" }, places);
  const more = await onTheWay(core, moment, places, {
    began: 0,
    seen: 0,
    edited: [],
    given: start.change?.given ?? {},
  });
  return {
    text: `${start.text}\n\n${more.text}`.trimEnd(),
    handed: [...(start.handed ?? []), ...(more.handed ?? [])],
    change: { ...more.change, ...start.change, given: { ...start.change?.given, ...more.change?.given } },
  };
}

/** Each repository gets an equal share, and what they have in common is said once. */
async function atStart(core: Core, moment: Moment, places: Where[]): Promise<Given> {
  const { kind, callers, size, seesFiles } = moment;
  const tokens = await startTokens(core.platform.store.local, callers[0].caller.agent);
  const [{ buildContext }, synced] = await Promise.all([
    import("../../context/context.ts"),
    syncer.ifSetUp(core).then((part) => part?.last()),
    tokenCounter(core.ledger.store.cache),
  ]);
  const warning = kind === "start" ? synced?.warning : undefined;
  const [texts, lines, handed]: [string[], Line[], Handed[]] = [[], [], []];
  let rulesLeftOut = 0;
  for (const [at, place] of places.entries()) {
    const said = new Set(lines.flatMap(({ notes }) => notes));
    const context = await buildContext(place.view, place.reach, {
      hasTools: true,
      tokens: Math.max(BUDGET.least, Math.floor(tokens / places.length)),
      size: { ...size, most: (size.most - 3 * (warning?.length ?? 0)) / places.length - 4 },
      projectName: callers[at].caller.checkout?.name,
      onlyRules: kind === "subagent",
      skips: (entry) => said.has(entry) || (seesFiles === true && isScopedRule(entry)),
    });
    if (kind === "subagent" && context.handed.notes.length + context.omitted === 0) continue;
    texts.push(context.text);
    lines.push(...context.lines);
    handed.push({ ...context.handed, kind: kind === "subagent" ? kind : "context", chat: moment.chat });
    rulesLeftOut += context.leftOut.ownRules;
  }
  const given = moment.start === "unsure" ? {} : hadIn(lines);
  const change = { afresh: true, lacksStart: false, given, roots: rootsOf(moment) };
  return { text: [...texts, ...(warning ? [warning] : [])].join("\n\n"), handed, change, rulesLeftOut };
}

async function onTheWay(core: Core, moment: Moment, places: Where[], chat?: Chat): Promise<Given> {
  const { kind, callers, prompt: text, byWords, seesFiles, size } = moment;
  const has = ({ id }: Entry): boolean => chat?.given[id] === "named" || chat?.given[id] === "unnamed";
  // Of the notes about a file, the next come at its next reading.
  const isDue = (entry: Entry, attached: Entry[]): boolean =>
    kind === "file" ? !has(entry) : !(seesFiles && isScopedRule(entry)) || attached.includes(entry);
  const offers = [];
  for (const [at, place] of places.entries()) {
    const { files } = callers[at];
    const notes = await relevantTo(place.view, place.reach, { text, files, byWords });
    const attached = text ? await relevantTo(place.view, place.reach, { files }) : [];
    offers.push({ ...place, notes: notes.filter((entry) => isDue(entry, attached)) });
  }
  const outdated = chat && kind === "prompt" ? outdatedIn(chat, places, rootsOf(moment)) : [];
  const edited = (moment.edits ? callers.flatMap(({ files }) => files) : []).filter(
    (file) => !chat?.edited.includes(file),
  );
  const isNews = edited.length > 0 && (chat?.edited.length ?? 0) < SEVERAL_FILES;
  if (outdated.length === 0 && offers.every(({ notes }) => notes.every(has)))
    return { text: "", change: isNews || !chat ? { edited } : undefined };

  const count = await tokenCounter(core.ledger.store.cache);
  const all = linesFor(offers, outdated, { has, count, size });
  const handed = all.map((lines, at): Handed => {
    const { view, reach } = places[at];
    const files = kind === "file" ? callers[at].files : undefined;
    return {
      kind: kind as HandoffKind,
      project: reach.project,
      stamp: "",
      ...handedIn(view, lines),
      chat: moment.chat,
      files,
    };
  });
  const nameOf = (at: number): string =>
    places.length > 1 ? `\n\nIn ${callers[at].caller.checkout?.name}:` : "";
  const body = all.map((lines, at) => (lines.length > 0 ? `${nameOf(at)}\n${textOf(lines)}` : "")).join("");
  const given = { ...Object.fromEntries(outdated.map(({ id }) => [id, null])), ...hadIn(all.flat()) };
  return {
    text: body && OPENING + body,
    handed: handed.filter(({ notes }) => notes.length > 0),
    change: { given, edited, roots: rootsOf(moment) },
  };
}

function rootsOf({ callers }: Moment): string[] {
  return callers.map(({ caller }) => caller.checkout?.root ?? "");
}

async function atStop(core: Core, { callers }: Moment, chat?: Chat): Promise<Given> {
  if (!chat || chat.asked || chat.edited.length < SEVERAL_FILES) return { text: "" };
  const { entries } = (await core.forAgents()).view.state;
  for (let seq = Math.max(0, entries.length - LATEST); seq < entries.length; seq++) {
    const entry = entries.peek(seq);
    if (entry && entry.written >= chat.began && entry.attributes.by === callers[0].caller.agent)
      return { text: "" };
  }
  return { text: ASK_TO_SAVE, change: { asked: true } };
}
