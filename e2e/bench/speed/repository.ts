/** What a large repository and a team's folder add to the hooks and to saving, as whole processes without a host. */

import { Clone } from "../../../cli/testing/clone.ts";
import { Computer } from "../../../cli/testing/computer.ts";
import { formatTime } from "../../../worker/language/time.ts";
import { formatDocument } from "../../../worker/log/format/document.ts";
import { hashOf } from "../../../worker/log/format/ids.ts";
import { formatLine } from "../../../worker/log/format/spell.ts";
import { type Corpus, textsOf } from "./corpus.ts";
import { type Figures, median } from "./stage.ts";

const [FILES, NOTES, TEAM_FILES] = [50_000, 2000, 1000];
/** The other branch deletes the file of one note in twenty. */
const GONE_EVERY = 20;

const pathOf = (i: number): string => `packages/p${i % 50}/src/d${i % 41}/module${i}.ts`;
const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export async function repositoryFigures(corpus: Corpus, rounds: number): Promise<Figures> {
  const computer = new Computer();
  try {
    return await measure(computer, textsOf(corpus), corpus.queries, rounds);
  } finally {
    await computer.remove();
  }
}

async function measure(
  computer: Computer,
  texts: string[],
  queries: string[],
  rounds: number,
): Promise<Figures> {
  const textOf = (i: number): string => texts[i % texts.length];
  const [large, small, team] = ["large", "small", "team"].map((name) => new Clone(computer, name));
  const codeOf = (i: number): string =>
    range(5)
      .map((line) => `// ${textOf(i + line)}\nexport const handleCase${i}x${line} = ${line};\n`)
      .join("");
  large.git("config", "gc.auto", "0");
  large.commit(Object.fromEntries(range(FILES).map((i) => [pathOf(i), codeOf(i)])), "Start");
  large.git("switch", "-c", "other");
  large.commit(
    Object.fromEntries(range(NOTES / GONE_EVERY).map((i) => [pathOf(i * GONE_EVERY), null])),
    "Remove",
  );
  large.git("switch", "main");
  large.git("repack", "-adq");
  small.commit();
  const teamFile = (i: number): string =>
    `---\nabout: [${pathOf(i)}]\nwhen: ${queries[i % queries.length]}\n---\n${textOf(i)}\n`;
  team.commit(
    Object.fromEntries(range(TEAM_FILES).map((i) => [`.carryover/note-${i}.md`, teamFile(i)])),
    "Share",
  );

  const run = async (
    clone: Clone,
    home: string,
    args: string[],
    expected: RegExp,
    input?: object,
  ): Promise<number> => {
    const start = performance.now();
    const { status, out, err } = await clone.run(
      [...args, "--home", `${computer.user}/${home}`],
      JSON.stringify(input),
    );
    if (status !== 0 || !expected.test(out)) throw new Error(`${args.join(" ")} failed: ${err}${out}`);
    return performance.now() - start;
  };
  const outside = Object.assign(Object.create(small), { root: computer.user }) as Clone;
  const commit = large.git("rev-parse", "HEAD");
  const names = {
    with: (i: number) => `See handleCase${i}x0 in ${pathOf(i)}.`,
    without: (i: number) => `See the case ${i} in its module.`,
  };
  for (const [home, ending] of Object.entries(names)) {
    const lines = range(NOTES).map((i) =>
      formatLine(
        formatTime(Date.now() - i, 0),
        "note",
        hashOf([i], 16),
        { n: `${i}`, project: "shop", shelf: "fact", commit },
        `${textOf(i)} ${ending(i)}`,
      ),
    );
    outside.write({ "log.txt": formatDocument(lines).join("") });
    await run(outside, home, ["import", "log.txt"], /2,000|2000/);
    for (const clone of home === "with" ? [large] : [large, small, team])
      await run(clone, home, ["link", "shop"], /now uses/);
  }

  let chats = 0;
  const start = (clone: Clone, home: string, expected = /FACTS/): Promise<number> =>
    run(clone, home, ["hook", "claude-code"], expected, { cwd: clone.root, session_id: `${++chats}` });
  const prompt = (clone: Clone, home: string, round: number): Promise<number> =>
    run(clone, home, ["hook", "claude-code"], /^/, {
      cwd: clone.root,
      session_id: `${chats}`,
      hook_event_name: "UserPromptSubmit",
      prompt: textOf(round),
    });
  const save = (clone: Clone, round: number, ...flags: string[]): Promise<number> =>
    run(
      clone,
      clone === outside ? "without" : "with",
      [
        "note",
        `Round ${round} ${flags.length}: ${names.with(round + 1)}`,
        "--shelf",
        "fact",
        "--agent",
        "bench",
        ...flags,
      ],
      /^Saved/,
    );
  const times = new Map<string, number[]>();
  const record = (name: string, time: number): unknown => times.set(name, [...(times.get(name) ?? []), time]);

  const cases = {
    references: [large, "with"],
    "no references": [large, "without"],
    team: [team, "without"],
    "no team": [small, "without"],
  } as const;
  // The first round fills the caches.
  for (let round = 0; round <= rounds; round++)
    for (const [name, [clone, home]] of Object.entries(cases)) {
      const [atStart, atPrompt] = [
        await start(clone, home, name === "team" ? /REPOSITORY/ : undefined),
        await prompt(clone, home, round),
      ];
      if (round === 0) continue;
      record(`start, ${name}`, atStart);
      record(`prompt, ${name}`, atPrompt);
    }
  for (let round = 0; round < rounds; round++) {
    large.git("switch", "other");
    record("start, after a change of branch", await start(large, "with"));
    await run(large, "with", ["recall", "handleCase20x0"], /check: .*module20.ts is gone/);
    large.git("switch", "main");
    await start(large, "with");
  }
  for (let round = 0; round < rounds; round++) {
    record("saving, with a file", await save(large, round));
    record(
      "saving, with a name but no file",
      await run(
        large,
        "with",
        ["note", `Round ${round}: call handleCase${round + 1}x1`, "--shelf", "fact", "--agent", "bench"],
        /^Saved/,
      ),
    );
    record("saving outside", await save(outside, round, "--project", "shop"));
  }
  const figures = Object.fromEntries([...times].map(([name, all]) => [name, median(all)]));
  return {
    ...figures,
    saving: Math.max(figures["saving, with a file"], figures["saving, with a name but no file"]),
    "a change of branch": figures["start, after a change of branch"] - figures["start, no references"],
  };
}
