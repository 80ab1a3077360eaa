import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import type { Server } from "../../scripts/servers/server.ts";
import { createProducer } from "../../shared/io/kafka/publisher.ts";
import { type Namedrop, until } from "./cli.ts";
import type { Deployment } from "./deployment.ts";

/** Starts a server that is killed when the test ends. */
export function forThisTest<T extends Server>(server: T) {
  onTestFinished(() => server.stop("SIGKILL"));
  return server.start();
}

/** Whether some output is written and not committed: a probe written now is then past where a reader must stop. */
async function hasOpenTransaction(site: Deployment) {
  const topic = site.topics.output;
  const producer = createProducer(site.kafka, {});
  await producer.connect();
  const [probe] = await producer.send({ topic, messages: [{ partition: 0, key: "probe", value: null }] });
  await producer.disconnect();
  const ends = await site.admin.fetchTopicOffsets(topic);
  return ends.some(({ partition, high }) => partition === 0 && Number(high) <= Number(probe.baseOffset));
}

/** Sends comments until it catches a worker with output that it has not committed, and leaves it frozen there. */
export async function freezeInTransaction(site: Deployment, worker: Namedrop) {
  await site.admin.connect();
  await until("an open transaction", async () => {
    await site.feed(2000);
    for (let look = 0; look < 10; look++) {
      await sleep(Math.random() * 20);
      worker.child.kill("SIGSTOP");
      // The second look tells an open transaction from one whose commit was on its way.
      if ((await hasOpenTransaction(site)) && (await hasOpenTransaction(site))) return true;
      worker.child.kill("SIGCONT");
    }
  });
}

/** Asks the monitor of a worker that was started with `--monitor-port 0`. */
export async function ask(worker: Namedrop, path: string) {
  await worker.logged("serving health");
  const response = await fetch(`http://127.0.0.1:${/"port":(\d+)/.exec(worker.stderr)?.[1]}${path}`);
  return { status: response.status, text: await response.text() };
}

export const lastLog = (worker: Namedrop) => JSON.parse(worker.stderr.trim().split("\n").at(-1) ?? "");
