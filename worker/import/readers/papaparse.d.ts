/** What we use of Papa Parse. Its published types would bring Node's globals into the worker and the page. */
declare module "papaparse/papaparse.min.js" {
  interface Config {
    delimiter: string;
    newline: "\n";
    fastMode: boolean;
    step(row: { data: string[]; errors: unknown[] }, parser: { abort(): void }): void;
  }
  const Papa: { parse(text: string, config: Config): void };
  export default Papa;
}
