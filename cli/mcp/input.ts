/** The transport closes for good at a message beyond its limit, so those are taken out before it sees them. */
import { Transform } from "node:stream";

/** In bytes. */
const [LONGEST, KEPT_ENDS] = [10_000_000, 1000];
const ID = String.raw`"id"\s*:\s*(-?(?:0|[1-9]\d*)|"[ !#-[\]-~]*")`;
/** A request's own id stands before its first nested object, or after its last. */
const [ID_FIRST, ID_LAST] = [
  new RegExp(String.raw`^\s*\{[^{]*?${ID}`),
  new RegExp(String.raw`${ID}[^}]*\}\s*$`),
];

/** Passes on whole lines. `refuse` gets the answer to one that is too long. */
export function withinLimit(refuse: (answer: string) => void): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  return new Transform({
    transform(chunk: Buffer, _, done) {
      for (let from = 0, to = 0; from < chunk.length; from = to) {
        to = chunk.indexOf("\n", from) + 1 || chunk.length;
        parts.push(chunk.subarray(from, to));
        length += to - from;
        if (length > LONGEST) parts = endsOf(Buffer.concat(parts));
        if (chunk[to - 1] !== 0x0a) continue;
        if (length > LONGEST) refuse(refusalOf(parts));
        else this.push(Buffer.concat(parts));
        [parts, length] = [[], 0];
      }
      done();
    },
  });
}

function endsOf(line: Buffer): Buffer[] {
  return [line.subarray(0, KEPT_ENDS), line.subarray(-KEPT_ENDS)];
}

function refusalOf([head, tail]: Buffer[]): string {
  const id = (ID_FIRST.exec(String(head)) ?? ID_LAST.exec(String(tail)))?.[1] ?? "null";
  const error = {
    code: -32600,
    message: "This message is over 10 MB, and was not read. Send a shorter one.",
  };
  return `${JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(id), error })}\n`;
}
