/** Asks for the shape that the Markdown reader takes best. */
export const MEMORY_PROMPT = `List everything you remember about me: your saved memories, my custom instructions, and what you have learned from our past chats.

Put it all in one code block, under the headings "## Instructions", "## Identity", "## Projects" and "## Other".
Write one entry per line, as "[YYYY-MM-DD] - entry", with the date it was saved, or "[unknown] - entry".
Make each entry understandable by itself, and keep my own words where you can. Do not summarise, merge or leave out anything.`;
