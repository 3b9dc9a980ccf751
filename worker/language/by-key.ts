/** No name holds it, so "\0key\0name" finds a project wherever a name would, however it is renamed meanwhile. */
export const BY_KEY = "\0";
