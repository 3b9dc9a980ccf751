/** Installs the test servers ahead of the tests, so that no test waits for a download. */
import { isAvailable, SERVERS } from "./servers.ts";

const found = SERVERS.map((server) => isAvailable(server));
process.exitCode = found.includes(false) ? 1 : 0;
