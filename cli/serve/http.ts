import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";

const HEADERS = {
  "Content-Type": "text/plain; charset=utf-8",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  // The rest of the policy is in the page; this part works only as a header.
  "Content-Security-Policy": "frame-ancestors 'none'",
};

export function respond(
  response: ServerResponse,
  status: number,
  body: string | Uint8Array,
  headers?: Record<string, string>,
): void {
  response.writeHead(status, { ...HEADERS, "Content-Length": Buffer.byteLength(body), ...headers }).end(body);
}

export function listen(listener: RequestListener, port: number, host: string): Promise<Server> {
  return new Promise((resolve, reject) => {
    const server = createServer(listener);
    server.once("error", reject).listen(port, host, () => resolve(server));
  });
}
