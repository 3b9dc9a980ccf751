/** Edits one table of a TOML file in place. A TOML library would write the file anew, without its comments. */
import { parse, stringify, TomlError } from "smol-toml";
import type { Server } from "./clients.ts";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const OWN_VALUES = new RegExp(
  String.raw`^([ \t]*(command|args)[ \t]*=[ \t]*)(?:${STRING}|\[(?:${STRING}|#.*\n|[^\]"'#])*\])`,
  "gm",
);
const HEADER = /^[ \t]*\[\[?[^\],\n]+\]\]?[ \t]*(?:#.*)?\r?$/gm;

export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw error instanceof TomlError ? new Error(`it is not valid TOML, at line ${error.line}`) : error;
  }
}

export function withTable(text: string, path: string[], server: Server, lacking: object): string {
  const own = tablesOf(text, path).find(({ name }) => name === path.join("."));
  if (own) {
    const mended = text
      .slice(own.from, own.to)
      .replace(
        OWN_VALUES,
        (_, start, key: keyof Server) => start + stringify({ v: server[key] }).trim().slice(4),
      );
    const more = Object.keys(lacking).length > 0 ? stringify(lacking).trim() : "";
    const completed = more ? mended.replace(/\r?\n/, (end) => end + more + end) : mended;
    return text.slice(0, own.from) + completed + text.slice(own.to);
  }
  const table = `${text === "" ? "" : "\n"}[${path.join(".")}]\n${stringify(server).trim()}\n`;
  return text + table.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}

/** With the tables under it. Comments after its last value stay, since they may be about the next table. */
export function withoutTable(text: string, path: string[]): string {
  return tablesOf(text, path).reduceRight((rest, { from, to }) => {
    const lines = rest.slice(from, to).split(/(?<=\n)/);
    const kept = lines.slice(lines.findLastIndex((line) => !/^\s*(?:#|$)/.test(line)) + 1);
    const [head, tail] = [rest.slice(0, from), kept.join("") + rest.slice(to)];
    return (tail === "" || /\n\r?\n$/.test(head) ? head.replace(/\r?\n$/, "") : head) + tail;
  }, text);
}

function tablesOf(text: string, path: string[]): { name: string; from: number; to: number }[] {
  const headers = [...text.matchAll(HEADER)];
  return headers
    .map((header, i) => ({
      name: header[0].replace(/#.*|[\s"'[\]]/g, ""),
      from: header.index,
      to: headers[i + 1]?.index ?? text.length,
    }))
    .filter(({ name }) => `${name}.`.startsWith(`${path.join(".")}.`));
}
