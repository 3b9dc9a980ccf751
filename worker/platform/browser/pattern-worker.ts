/** The nested worker in which a person's pattern runs, so that a runaway one can be ended from outside. */
import { scanner } from "../patterns/scanner.ts";
import { answering } from "../thread.ts";

const answer = answering(scanner(), (outcome) => self.postMessage(outcome));
self.onmessage = ({ data }) => answer(data);
