/**
 * The chats of an account's export, which may run to gigabytes, one chat at a time. No chat becomes a note.
 * ChatGPT exports no memory file, but its chats hold what it saved and the lists that it was shown.
 */
import { JSONParser } from "@streamparser/json";
import { breathe, type Job, stopIfCancelled } from "../../jobs/slices.ts";
import { compareText } from "../../log/format/records.ts";
import { dateOfField } from "../dates/dates.ts";
import { keyOf } from "../flags.ts";
import { comparedWords, likeness, shareIn, sharersAmong } from "../likeness.ts";
import { type Content, emptyContent, oneLine, skipText, Unreadable } from "../reading.ts";
import { isObject, type Json, spelled } from "./json-values.ts";
import { addField } from "./prose.ts";

interface Said {
  text: string;
  /** In UTC, so that times compare as text. Empty if unknown. */
  time: string;
}

/** What ChatGPT itself puts first within the fence. */
const PREAMBLE = /^(?:(?:Follow the instructions below|All the following instructions)\b.*!\s+)+/;
const FORGET =
  /^(?:please |(?:the )?user (?:wants|asked|requested|has asked)(?: \w+)? to )?(?:forget|delete|remove)\b(?: that| the memory)?/i;

/** What all the files of one export say, since the latest list may be in any of them. */
export class ChatMemory {
  private readonly saved: Said[] = [];
  private readonly latest: Partial<Record<"list" | "profile" | "instructions", Said>> = {};

  /** Returns whether the file holds any memory. */
  async read(stream: ReadableStream<Uint8Array>, size: number, job: Job): Promise<boolean> {
    const parser = new JSONParser({ paths: ["$.*"], keepStack: false, stringBufferSize: 65_536 });
    let [found, done] = [false, 0];
    parser.onValue = ({ value: chat }) => {
      if (!isObject(chat) || !isObject(chat.mapping)) return;
      for (const node of Object.values(chat.mapping))
        if (isObject(node) && isObject(node.message)) found = this.take(node.message, chat) || found;
    };
    const reader = stream.getReader();
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        job.progress("Looking through the chats", done, size);
        await breathe();
        stopIfCancelled(job);
        parser.write(part.value);
        done += part.value.length;
      }
      if (!parser.isEnded) parser.end();
    } catch {
      stopIfCancelled(job);
      throw new Unreadable("These chats are truncated or damaged. Download the export again.");
    } finally {
      reader.cancel().catch(() => {});
    }
    return found;
  }

  async content(job: Job): Promise<Content> {
    const content = { ...emptyContent("ChatGPT export"), fromChat: true, fromAccount: true };
    const { list, profile, instructions } = this.latest;
    const line = 1;
    await addField(content, instructions?.text ?? "", { line, shelf: "rule", section: "Instructions" }, job);
    await addField(content, profile?.text ?? "", { line, section: "About me" }, job);
    await addField(content, list?.text ?? "", { line }, job);
    const known = new Set(content.drafts.map(({ text }) => text));
    const kept: Said[] = [];
    const sharers = sharersAmong(
      [...known, ...this.saved.map(({ text }) => text)].map((text) => ({ text, words: comparedWords(text) })),
    );
    for (const said of this.saved.sort((a, b) => compareText(a.time, b.time))) {
      if (known.has(said.text)) continue;
      known.add(said.text);
      if (FORGET.test(said.text)) {
        const asked = comparedWords(said.text.replace(FORGET, ""));
        const alike = sharers(asked).filter(
          ({ words }) => likeness(asked, words) >= 0.6 || shareIn(words, asked) === 1,
        );
        const meant = new Set(alike.map(({ text }) => text));
        skipText(content, `a request to forget: ${said.text.slice(0, 200)}`, line, "");
        const isLater = !list || said.time > list.time;
        for (const all of [kept, isLater ? content.drafts : []]) {
          const index = all.findLastIndex(({ text }) => meant.has(text));
          if (index >= 0)
            skipText(content, "you asked ChatGPT to forget this.", line, all.splice(index, 1)[0].text);
        }
      } else if (list && said.time <= list.time)
        skipText(content, "ChatGPT once saved this, but its latest list no longer has it.", line, said.text);
      else kept.push(said);
    }
    for (const { text, time } of kept) await addField(content, text, { line, at: time || undefined }, job);
    const doubt = list ? "" : " The export does not say which memories you deleted since, so look them over.";
    content.skipped.push({
      line,
      message: `Skipped: the chats themselves, which are never kept as notes.${doubt}`,
      text: "",
    });
    return content;
  }

  private take(message: Json, chat: Json): boolean {
    const body = isObject(message.content) ? message.content : {};
    const stated = spelled(message.create_time ?? chat.create_time ?? chat.update_time);
    const time = dateOfField(stated.replace(/^(\d{10})[.\d]+$/, "$1"), {})?.at ?? "";
    if (keyOf(spelled(message.recipient)) === "bio") {
      const text = oneLine(Array.isArray(body.parts) ? body.parts.join(" ") : spelled(body.text));
      if (text) this.saved.push({ text, time });
      return text !== "";
    }
    const fields = {
      list: body.model_set_context,
      profile: body.user_profile,
      instructions: body.user_instructions,
    };
    let found = false;
    for (const [name, value] of Object.entries(fields) as [keyof typeof fields, unknown][]) {
      // An empty list is also what a chat without memory is shown, so it deletes nothing.
      if (typeof value !== "string" || value.trim() === "") continue;
      // The person's own words stand in a fence, after ChatGPT's preamble to the model.
      const text =
        name === "list" ? value : (/```([\s\S]*)```/.exec(value)?.[1] ?? value).replace(PREAMBLE, "");
      if (time >= (this.latest[name]?.time ?? "")) this.latest[name] = { text, time };
      found = true;
    }
    return found;
  }
}
