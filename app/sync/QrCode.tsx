import type { JSX } from "preact";
import { encode } from "uqr";

/** The most that a QR code holds. */
const MAX_BYTES = 2953;

export function QrCode({ text }: { text: string }): JSX.Element {
  if (text.length > MAX_BYTES) return <p class="notice">These settings are too long for a QR code.</p>;
  const { data, size } = encode(text, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  // Dark on white in both themes: not every camera reads the reverse.
  return (
    <svg class="qr-code" role="img" aria-label="QR code of the pairing link" viewBox={`0 0 ${size} ${size}`}>
      <rect width={size} height={size} fill="white" />
      <path d={squares.join("")} fill="black" shape-rendering="crispEdges" />
    </svg>
  );
}
