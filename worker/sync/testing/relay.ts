import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * Passes requests on to a server. `before(request)` may wait, and may give `{ status }` to answer in its place,
 * `{ cut: true }` to store half of the body and drop the line, `{ cors: false }` to withhold those headers,
 * or `{ origin }` to allow another.
 */
export async function startRelay(target) {
  const relay = { requests: [], before: (_request) => undefined };
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming).catch(() => Buffer.of()) };
    if (method !== "OPTIONS") relay.requests.push(request);
    const { status, cut, origin, cors = true } = (await relay.before(request)) ?? {};
    if (status) return outgoing.writeHead(status, { "Access-Control-Allow-Origin": headers.origin }).end();
    const body = cut ? request.body.subarray(0, request.body.length >> 1) : request.body;
    const options = {
      method,
      path: url,
      headers: { ...headers, "content-length": body.length },
      agent: false,
    };
    forward(target, options, (answer) => {
      if (cut) return incoming.socket.destroy();
      if (origin) answer.headers["access-control-allow-origin"] = origin;
      if (!cors) delete answer.headers["access-control-allow-origin"];
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    })
      .on("error", () => outgoing.destroy())
      .end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(relay, {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** The methods since the last call. */
    takeMethods: () => relay.requests.splice(0).map(({ method }) => method),
    stop: () => server.close().closeAllConnections(),
  });
}
