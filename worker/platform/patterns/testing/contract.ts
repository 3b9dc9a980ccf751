/**
 * What patterns must do on every host, asked through `note` and `recall`. It uses nothing from outside itself, so
 * that it also runs in a page. Compare its result with `EXPECTED`, less `runaway` where a host has no threads.
 */
export async function tryPatterns({ note, recall }, hasThreads = true) {
  const found = [];
  for (const text of ["Port 80 is open", "see port 443", "Ünï 😀", `${"a".repeat(60)}!`])
    await note({ text });
  found.push(await recall("/^port \\d+/"));
  await note({ text: "PORT 22" });
  found.push(await recall("/port\\ \\d+$/i"), await recall("/^ü\\p{L}+ .$/"));
  const matches = found.map(({ hits }) => hits.map((hit) => hit.note.text));
  const broken = await recall("/(a/").catch(({ name, message }) => [
    name,
    /unterminated group/.test(message),
  ]);
  if (!hasThreads) return { matches, broken };

  const runaway = [];
  const stopped = recall("/(a+)+$/").catch(({ name }) => runaway.push(name));
  await note({ text: "Saved meanwhile" });
  runaway.push((await recall("meanwhile")).total);
  await stopped;
  runaway.push((await recall("/mean.+/")).total);
  return { matches, broken, runaway };
}

export const EXPECTED = {
  matches: [["Port 80 is open"], ["PORT 22", "see port 443"], ["Ünï 😀"]],
  broken: ["InvalidInput", true],
  runaway: [1, "Timeout", 1],
};
