import { EnvHttpProxyAgent } from "undici";

const dispatcher = new EnvHttpProxyAgent();

/** Through HTTPS_PROXY or HTTP_PROXY, unless NO_PROXY names the host. */
export const proxiedFetch: typeof fetch = (input, init) =>
  fetch(input, { ...init, dispatcher } as RequestInit);
