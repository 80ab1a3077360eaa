import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Registry } from "prom-client";
import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Health } from "./health.ts";

/** Serves liveness, readiness and metrics. A worker that is held up for long exits, so one that answers is alive. */
export async function serveMonitor(host: string, port: number, health: Health, registry: Registry): Promise<Server> {
  const answer = async (path: string | undefined): Promise<[status: number, text: string]> => {
    if (path === "/healthz") return [200, "alive\n"];
    if (path === "/readyz") return health.hindrance ? [503, `${health.hindrance}\n`] : [200, "ready\n"];
    if (path === "/metrics") return [200, await registry.metrics()];
    return [404, "see /healthz, /readyz or /metrics\n"];
  };
  const server = createServer(async (request, response) => {
    const [status, text] = await answer(request.url?.split("?")[0]);
    response.writeHead(status, { "content-type": registry.contentType }).end(text);
  });
  await once(server.listen(port, host), "listening").catch(({ message }) => {
    throw new NamedropError("BAD_SETTING", `--monitor-host, --monitor-port: ${message}`);
  });
  return server;
}
