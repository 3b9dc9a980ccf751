import { type Notebook, openNotebook } from "../worker/notebook.ts";
import { nodePlatform } from "../worker/platform/node/platform.ts";
import { say } from "./terminal.ts";

export function openHome(home: string): Notebook {
  return openNotebook(nodePlatform(home, (warning) => say(`carryover: ${warning}`)));
}
