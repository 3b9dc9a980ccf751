/** Runs each probe once for each size, when a target first asks for it, and keeps its figures. */
import { AppProbes } from "./app.ts";
import { CommandProbes } from "./command.ts";
import { corpusOf } from "./corpus.ts";
import { hookFigures } from "./hooks.ts";
import { hostFigures } from "./host.ts";
import { importerProbes } from "./importers.ts";
import { PeerProbes } from "./peers.ts";
import { listed, type Measured } from "./report.ts";
import { repositoryFigures } from "./repository.ts";
import { type Figures, MAIN, remembered, type Stage } from "./stage.ts";

/** A process is short, so it takes more runs to steady its time. */
const ROUNDS_PER_RUN = 5;

type Probe<Of> = (name: keyof Of & string, size?: number) => Promise<Figures>;

export interface Probes {
  app: Probe<AppProbes>;
  peer: Probe<PeerProbes>;
  command: Probe<CommandProbes>;
  hooks: Probe<{ processes: unknown }>;
  host: Probe<{ servers: unknown }>;
  repository: Probe<{ hooks: unknown }>;
  importer: Probe<Record<string, unknown>>;
  measured: Measured;
}

export function probesOn(stage: Stage, runs: number): Probes {
  const measured: Measured = new Map();
  const corpus = remembered(corpusOf);
  function probe<Of extends Record<keyof Of, () => Promise<Figures>>>(
    whose: string,
    make: (size: number) => Of,
  ): Probe<Of> {
    const probesAt = remembered(make);
    return async (name, size = MAIN) => {
      const label = `${whose} ${name}`;
      const bySize = measured.get(label) ?? new Map<number, Figures>();
      if (!bySize.has(size)) {
        const figures = await probesAt(size)[name]();
        console.error(`${label} at ${size.toLocaleString("en")} notes: ${listed(figures)}`);
        measured.set(label, bySize.set(size, figures));
      }
      return bySize.get(size) as Figures;
    };
  }
  return {
    app: probe("app", (size) => new AppProbes(stage, size, corpus(size))),
    peer: probe("peer", (size) => new PeerProbes(stage, corpus(size))),
    command: probe("command", (size) => new CommandProbes(corpus(size), ROUNDS_PER_RUN * runs)),
    hooks: probe("hooks", (size) => ({ processes: () => hookFigures(corpus(size), ROUNDS_PER_RUN * runs) })),
    host: probe("host", (size) => ({ servers: () => hostFigures(corpus(size)) })),
    repository: probe("repository", (size) => ({
      hooks: () => repositoryFigures(corpus(size), ROUNDS_PER_RUN * runs),
    })),
    importer: probe("importer", (size) => importerProbes(stage, corpus(size))),
    measured,
  };
}
