/** The query is the one place where filters are kept. The controls read and rewrite their part of it. */

import { setParams } from "../shell/router.ts";

/** Back returns to the query before. */
export function searchInstead(q: string): void {
  setParams({ q }, { push: true });
}

export function filterValue(query: string, name: string): string {
  return patternOf(name).exec(query)?.[1] ?? "";
}

/** An empty value takes the filter out. */
export function withFilter(query: string, name: string, value: string): string {
  return [query.replace(patternOf(name), "").trim(), value && `${name}:${value}`].filter(Boolean).join(" ");
}

/** `include:` stays, since it only widens. */
export function withoutFilters(query: string): string {
  return query.replace(patternOf("(?:project|shelf|kind|on|after|before|since|until)"), "").trim();
}

export function includes(query: string, what: string): boolean {
  return filterValue(query, "include").split(",").includes(what);
}

export function including(query: string, what: string, wanted = true): string {
  const others = filterValue(query, "include")
    .split(",")
    .filter((each) => each && each !== what);
  return withFilter(query, "include", [...others, ...(wanted ? [what] : [])].join(","));
}

function patternOf(name: string): RegExp {
  return new RegExp(`(?:^|\\s+)${name}:("[^"]*"|\\S*)`, "gi");
}
