/** Which model this device uses. Every search asks, so this much is light. */
import type { ModelFiles, Platform } from "../../platform/ports.ts";
import type { HostedView } from "../host.ts";

export type Part = keyof ModelFiles;

export interface Model {
  /** From its files' hashes. */
  id: string;
  name: string;
  bytes: number;
  hashes: Record<Part, string>;
  dimensions: number;
  /** The cosine that counts as no nearness at all, which differs much between models. */
  baseline: number;
}

/** Written after the model's files, so that it never names half a model. */
export const CHOICE = "model.json";
/** In milliseconds. Another tab or process may choose at any time. */
const TRUSTED_FOR = 1000;

const lastRead = new WeakMap<Platform, { at: number; model: Promise<Model | undefined> }>();

export function chosenModel(platform: Platform, { afresh = false } = {}): Promise<Model | undefined> {
  const [last, at] = [lastRead.get(platform), platform.clock.now()];
  if (last && !afresh && Math.abs(at - last.at) < TRUSTED_FOR) return last.model;
  const model = platform.modelFolder
    .read(CHOICE)
    .then(async (file) => (file ? JSON.parse(await file.text()) : undefined))
    .then((read?: Model) => (read?.hashes && read.dimensions > 0 ? read : undefined))
    .catch(() => undefined);
  lastRead.set(platform, { at, model });
  return model;
}

/** The code for meaning loads only where this holds. */
export async function hasModel({ host }: HostedView): Promise<boolean> {
  return host !== undefined && (await chosenModel(host.platform)) !== undefined;
}

export function fileOf(id: string, part: Part): string {
  return `${id}-${part}`;
}
