export const FENCE = /^\s*(?:[-*+] |> )?(`{3,}(?!.*`)|~{3,}(?!.*~))\s*(\S*)/;

/** Call it with each line in turn. It says whether a code fence was open when that line began. */
export function fenceTracker(): (line: string) => boolean {
  let open = "";
  return (line) => {
    const wasOpen = open !== "";
    const [, fence, language] = FENCE.exec(line.slice(0, 200)) ?? [];
    if (fence && !wasOpen) open = fence;
    else if (fence?.startsWith(open) && language === "") open = "";
    return wasOpen;
  };
}

/** The line at which a merge left its markers, or 0. */
export function conflictIn(lines: readonly string[]): number {
  const inFence = fenceTracker();
  const start = lines.findIndex((line) => !inFence(line) && /^<{7}(?: |$)/.test(line));
  return start >= 0 && lines.slice(start).some((line) => /^>{7}(?: |$)/.test(line)) ? start + 1 : 0;
}
