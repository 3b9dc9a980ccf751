/** What an import, a reply or a round of sync tells its caller. Scripts rely on these shapes: add, never change. */

export interface Problem {
  file?: string;
  line?: number;
  message: string;
}

export interface Report {
  added: number;
  known: number;
  problems: Problem[];
}
