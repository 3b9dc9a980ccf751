/** What a connected agent may do. */
export const toolCalls = {};
