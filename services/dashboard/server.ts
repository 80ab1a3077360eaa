import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { basename, extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type ErrorCode, NamedropError } from "../../shared/contracts/errors.ts";
import { decodeText, parseJson } from "../../shared/contracts/json.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import { callRoute, ROUTES } from "./api.ts";
import { Guard } from "./guard.ts";
import { describeApi } from "./openapi.ts";
import type { Backend } from "./route.ts";
import type { ServerSettings } from "./settings.ts";

const MAX_BODY_BYTES = 256 << 10;

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; " +
    "form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Any other error is the request's fault. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  NO_TOKEN: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  INTERNAL: 500,
  NO_STORE: 501,
  NOT_READY: 503,
  NO_CATALOG: 503,
  REDIS_FAILED: 503,
};

type Files = Map<string, { type: string; bytes: Buffer }>;

export interface RunningServer {
  url: string;
  close(): void;
}

/** The page's files by path. They are read once, so no request names a file on disk. */
function readFiles(): Files {
  const files: Files = new Map();
  for (const folder of ["services/dashboard/public", "dist/services/dashboard/page"].map(packagePath)) {
    for (const name of readdirSync(folder)) {
      const type = MEDIA_TYPES[extname(name)];
      if (type) files.set(name === "index.html" ? "/" : `/${name}`, { type, bytes: readFileSync(join(folder, name)) });
    }
  }
  return files;
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new NamedropError("TOO_LARGE", `a body may take ${MAX_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return parseJson(decodeText(Buffer.concat(chunks)));
}

/** An empty parameter counts as missing. */
function readParameters(search: string): Record<string, string> {
  const given = [...new URLSearchParams(search)].filter(([, value]) => value.trim() !== "");
  const parameters = Object.fromEntries(given);
  if (Object.keys(parameters).length < given.length) throw new NamedropError("BAD_QUERY", "a parameter is repeated");
  return parameters;
}

function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8" }).end(JSON.stringify(value));
}

function sendError(response: ServerResponse, { code, message }: NamedropError): void {
  if (code === "NO_TOKEN") response.setHeader("www-authenticate", 'Basic realm="namedrop", charset="UTF-8"');
  if (code === "TOO_LARGE") response.setHeader("connection", "close");
  sendJson(response, { error: { code, message } }, STATUSES[code] ?? 400);
}

/** Serves the API and the page. `onFault` hears of errors that are namedrop's own. */
export async function serve(
  settings: ServerSettings,
  backend: Backend,
  onFault: (error: Error) => void,
): Promise<RunningServer> {
  const guard = new Guard(settings);
  const files = readFiles();

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, path, search] = /^([^?]*)(.*)$/s.exec(request.url ?? "") as RegExpExecArray;
    const method = request.method === "HEAD" ? "GET" : request.method;
    guard.checkSite(request.headers);
    if (path === "/healthz") {
      const { state } = backend.health();
      return sendJson(response, { state }, backend.isReady() && state !== "stalled" ? 200 : 503);
    }
    guard.checkToken(request.headers);
    const file = method === "GET" && files.get(path);
    if (file) return void response.writeHead(200, { "content-type": file.type }).end(file.bytes);
    if (method === "GET" && path === "/api/openapi.json") return sendJson(response, describeApi());

    const route = ROUTES.find((route) => route.method === method && route.path === path);
    if (!route) throw new NamedropError("NOT_FOUND", "no such path for this method; see /api/openapi.json");
    const answer = await callRoute(route, method === "GET" ? readParameters(search) : await readBody(request), backend);
    if (route.reply) return sendJson(response, answer);
    response.writeHead(200, {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${basename(path)}"`,
    });
    await pipeline(answer as AsyncIterable<string>, response);
  }

  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    respond(request, response).catch((error) => {
      // A download that fails midway is cut off, so that it does not pass for whole.
      if (response.headersSent || request.socket.destroyed) return void response.destroy();
      if (error instanceof NamedropError) return sendError(response, error);
      onFault(error);
      sendError(response, new NamedropError("INTERNAL", "a fault in namedrop; its log has the details"));
    });
  });
  const { host, port } = settings;
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const taken = `port ${port} is taken; choose another with NAMEDROP_PORT or --port`;
    throw new NamedropError("BAD_SETTING", error.code === "EADDRINUSE" ? taken : `cannot listen: ${error.message}`);
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
