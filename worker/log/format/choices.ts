/** The values of the attributes that are a choice. They stand apart from the table, since the page needs them too. */
export const SHELVES = ["journal", "rule", "fact", "state"] as const;
export const KINDS = ["observation", "action", "error", "decision", "correction"] as const;
export const IMPORTANCES = ["normal", "low", "high", "critical"] as const;
export const BASES = ["stated", "observed", "inferred", "suggested"] as const;
