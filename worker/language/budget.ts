/** In o200k tokens. */
export const BUDGET = { least: 200, usual: 2000, most: 100_000, forInstructions: 500 } as const;
