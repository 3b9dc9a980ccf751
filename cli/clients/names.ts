import { CLIENT_IDS, type ClientId } from "../../worker/agents/connecting.ts";
import { UsageError } from "../verb.ts";

export function namedClients(names: string[]): ClientId[] {
  return [...new Set(names)].map((name) => {
    const id = CLIENT_IDS.find((each) => each === name.toLowerCase());
    if (!id) throw new UsageError(`"${name}" is not a known client. Choose from: ${CLIENT_IDS.join(", ")}.`);
    return id;
  });
}
