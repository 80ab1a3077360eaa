import { type IncomingMessage, request } from "node:http";
import { expect, inject, onTestFinished, test } from "vitest";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { chartReply, statusReply } from "../../shared/contracts/charts.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { Namedrop, namedrop, parseLines, SAMPLE, until } from "../support/cli.ts";
import { annotated, Dashboard, openOutput, recordOf, recount } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch } from "../support/scratch.ts";

const TOKEN = "a-token-for-this-test";

async function deploy(addresses = inject("addresses")) {
  const site = new Deployment(addresses);
  const output = await openOutput(site);
  onTestFinished(async () => {
    await output.close();
    await site.close();
  });
  return { site, publish: output.publish };
}

const crowd = (count: number, from = 0) =>
  Array.from({ length: count }, (_, at) => {
    const n = from + at;
    return annotated(`c${n}`, ["Adele", "Muse and Muse", "Queen, Hello", "nobody"][n % 4], { author: `a${n % 97}` });
  });

/** Unlike fetch, this sends the Host that it is given. */
async function statusOf(url: string, headers: Record<string, string> = {}) {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { headers }, resolve).on("error", reject).end();
  });
  return response.resume().statusCode;
}

test("charts what a worker publishes, and erases what is deleted at the input", async () => {
  const { site } = await deploy();
  await site.run(["catalog", "load", SAMPLE.catalog]);
  await site.feed(200);
  await site.startWorker();
  const dashboard = await Dashboard.start(site);
  await dashboard.reaches({ comments: 200, lag: 0, state: "live" });
  const published = parseLines(await site.run(["tail", "--until-end"]));
  expect(await dashboard.counts()).toEqual(recount(published));
  statusReply.parse(await dashboard.get("status"));

  const [gone, ...left] = published.toSorted((a, b) => b.mentions.length - a.mentions.length);
  await site.produce([{ key: recordOf(gone).key, value: null }]);
  await dashboard.reaches({ comments: 199 });
  expect(await dashboard.counts()).toEqual(recount(left));

  await dashboard.command.logged("loaded the catalog");
  const chart = chartReply.parse(await dashboard.get("charts?type=artist&rollup=true&from=&limit=3"));
  const args = ["chart", "--type", "artist", "--rollup", "--limit", "3"];
  expect(JSON.parse(await site.run(args))).toEqual(chart);
  expect(await site.run([...args, "--print", "text"])).toContain(chart.rows[0].name);
  expect(await dashboard.command.stop()).toBe(0);
});

test("survives kill -9 while counting, a second copy and a replay", async () => {
  const { site, publish } = await deploy();
  const comments = crowd(20_000);
  await publish(comments.slice(0, 15_000).map(recordOf));
  const killed = await Dashboard.start(site);
  await until("some counts", async () => (await killed.get("status")).comments > 0);
  await killed.command.stop("SIGKILL");

  const copies = await Promise.all([Dashboard.start(site), Dashboard.start(site)]);
  await publish([...comments.slice(0, 5000), ...comments.slice(15_000)].map(recordOf));
  for (const copy of copies) {
    await copy.reaches({ comments: 20_000 });
    expect(await copy.counts()).toEqual(recount(comments));
  }
});

test("serves while Redis is down, and counts again what Redis has lost", async () => {
  const redis = new RedisServer(scratch());
  await redis.start();
  onTestFinished(() => redis.stop("SIGKILL"));
  const { site, publish } = await deploy({ ...inject("addresses"), NAMEDROP_REDIS_URL: redis.address });
  await publish(crowd(100).map(recordOf));
  const dashboard = await Dashboard.start(site);
  await dashboard.reaches({ comments: 100 });

  await redis.stop("SIGKILL");
  await publish(crowd(100, 100).map(recordOf));
  await dashboard.reaches({ state: "stalled" });
  expect(await dashboard.counts()).toEqual(recount(crowd(100)));
  expect(await statusOf(`${dashboard.url}/healthz`)).toBe(503);
  await redis.start();
  await dashboard.reaches({ comments: 200, state: "live" });

  await withStore({ redisUrl: redis.address, namespace: site.name }, (store) =>
    store.run((client) => client.flushall()),
  );
  await dashboard.command.logged("Redis has lost counts");
  await dashboard.reaches({ comments: 200 });
  expect(await dashboard.counts()).toEqual(recount(crowd(200)));
});

test("leaves out an aborted transaction", async () => {
  const { site } = await deploy();
  const producer = site.kafka.producer({ transactionalId: site.name, retry: { retries: 20 } });
  await producer.connect();
  for (const [from, end] of [
    [0, "commit"],
    [10, "abort"],
  ] as const) {
    const transaction = await producer.transaction();
    await transaction.send({ topic: site.topics.output, messages: crowd(10, from).map(recordOf) });
    await transaction[end]();
  }
  await producer.disconnect();
  const dashboard = await Dashboard.start(site);
  await dashboard.reaches({ comments: 10, lag: 0 });
  expect(await dashboard.counts()).toEqual(recount(crowd(10)));
});

test("keeps one topic's counts in a namespace, until told to rebuild", async () => {
  const [first, second] = [await deploy(), await deploy()];
  await first.publish(crowd(8).map(recordOf));
  await second.publish(crowd(3).map(recordOf));
  const dashboard = await Dashboard.start(first.site);
  await dashboard.reaches({ comments: 8 });
  await dashboard.command.stop();

  const other = ["--output-topic", second.site.topics.output];
  const refused = await first.site.attempt("dashboard", "--port", "0", ...other);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--rebuild") });
  const rebuilt = await Dashboard.start(first.site, ...other, "--rebuild");
  await rebuilt.reaches({ comments: 3 });
  expect(await rebuilt.counts()).toEqual(recount(crowd(3)));
});

async function startDemo(...args: string[]) {
  const demo = new Namedrop(["demo", "--port", "0", ...args]);
  onTestFinished(() => void demo.stop("SIGKILL"));
  await until("the demo", () => demo.stdout.includes("Ctrl-C") || demo.child.exitCode !== null);
  return { demo, url: /http:\/\/127\S+/.exec(demo.stdout)?.[0] as string };
}

test("the demo prints a chart, serves the API, and says when its port is taken", async () => {
  const { demo, url } = await startDemo();
  expect(demo.stdout).toMatch(/\[Portishead\].*people +mentions/s);
  const { paths } = (await (await fetch(`${url}/api/openapi.json`)).json()) as { paths: object };
  expect(paths["/api/charts"].get.parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(["type", "from"]));
  for (const [query, cause] of [
    ["limit=0", "limit"],
    ["form=2024", "form"],
    ["by=a&by=b", "repeated"],
    ["where=(", "BAD_RESTRICTION"],
  ]) {
    const response = await fetch(`${url}/api/charts?${query}`);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(cause)]);
  }
  expect(await statusOf(`${url}/api/entity?entity=nobody`)).toBe(404);
  expect((await fetch(`${url}/api/explain`, { method: "POST", body: "x".repeat(300_000) })).status).toBe(413);
  const taken = await namedrop(["demo", "--port", new URL(url).port]);
  expect(taken).toMatchObject({ status: 1, stderr: expect.stringContaining("is taken") });
});

test("checks Host and Origin on loopback", async () => {
  const { url } = await startDemo("--allowed-host", "charts.example");
  expect(await statusOf(url, { origin: url })).toBe(200);
  expect(await statusOf(url, { host: "Charts.example:443" })).toBe(200);
  expect(await statusOf(url, { host: "127.0.0.1.other.example" })).toBe(403);
  expect(await statusOf(url, { origin: "https://other.example" })).toBe(403);
  expect(await statusOf(url, { origin: "null" })).toBe(403);
});

test("needs a token beyond loopback, and then asks everyone for it", async () => {
  const refused = await namedrop(["demo", "--host", "0.0.0.0", "--port", "0"]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("needs a token") });
  const { url } = await startDemo("--token", TOKEN);
  expect(await statusOf(url)).toBe(401);
  expect(await statusOf(`${url}/api/charts`, { authorization: "Bearer wrong" })).toBe(401);
  expect(await statusOf(`${url}/api/charts`, { authorization: `Bearer ${TOKEN}` })).toBe(200);
  expect(await statusOf(url, { authorization: `Basic ${btoa(`me:${TOKEN}`)}` })).toBe(200);
});
