import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { feedReply, wordsReply } from "../../shared/contracts/feeds.ts";
import { type Store, withStore } from "../../shared/io/redis/store.ts";
import { SAMPLE } from "../support/cli.ts";
import { annotated, Dashboard, onTopics, openOutput, recordOf } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch } from "../support/scratch.ts";

function deploy() {
  const site = new Deployment(inject("addresses"));
  onTestFinished(() => site.close());
  return site;
}

const inRedis = <T>(site: Deployment, work: (store: Store) => Promise<T>) =>
  withStore({ redisUrl: site.variables.NAMEDROP_REDIS_URL, namespace: site.name }, work);

const idsOf = async (dashboard: Dashboard, query: string) =>
  feedReply.parse(await dashboard.get(`feed?${query}`)).comments.map(({ id }) => id);

test("what is erased or edited leaves the feeds of every copy, of a restarted one and of the CLI", async () => {
  const site = deploy();
  const output = await openOutput(site);
  onTestFinished(() => output.close());
  await site.run(["catalog", "load", SAMPLE.catalog]);
  const createdAt = "2024-06-01T00:00:00Z";
  const comments = [
    annotated("erased", "secret tickets", { createdAt }),
    annotated("edited", "secret Adele tickets", { createdAt }),
    annotated("kept", "Adele tickets tonight", { createdAt, ...onTopics("gigs") }),
  ].map(recordOf);
  await output.publish(comments);
  const [first, second] = await Promise.all([Dashboard.start(site), Dashboard.start(site)]);
  for (const copy of [first, second]) {
    await copy.reaches({ comments: 3 });
    await copy.command.logged("indexed the comments");
    expect(await idsOf(copy, "query=secrets")).toEqual(["erased", "edited"]);
  }

  const edit = annotated("edited", "harmless", { createdAt, updatedAt: "2024-06-02T00:00:00Z" });
  const last = recordOf(annotated("last", "the end"));
  await output.publish([{ key: comments[0].key, value: null }, recordOf(edit), ...comments, last]);
  await first.reaches({ comments: 3, erased: 1, mentioning: 1, lag: 0 });
  await first.command.stop("SIGKILL");
  const restarted = await Dashboard.start(site);
  await restarted.command.logged("indexed the comments");
  for (const copy of [second, restarted]) {
    expect(await copy.get("feed?query=secret")).toMatchObject({ total: 0, comments: [] });
    expect(await idsOf(copy, "query=tickets harmless")).toEqual(["edited", "kept"]);
    expect(await idsOf(copy, "topic=gigs")).toEqual(["kept"]);
  }
  const stored = await inRedis(site, (store) => store.run((redis) => redis.hvals(store.key("counts:entries"))));
  expect(stored.join()).not.toContain("secret");

  await restarted.command.logged("loaded the catalog");
  const cli = async (...args: string[]) => JSON.parse(await site.run(args));
  expect(await cli("feed", "tickets", "harmless")).toEqual(await restarted.get("feed?query=tickets harmless"));
  expect(await cli("words", "Adele")).toEqual(wordsReply.parse(await restarted.get("words?entity=Adele")));
  expect(await cli("chart", "--topic", "gigs", "--breakdown", "topic")).toMatchObject({
    rows: [{ name: "Adele", topics: [{ topic: "gigs", people: 1 }] }],
  });
  await site.run(["interest", "save", "gigs", "tickets", "--entity", "Adele"]);
  expect(await idsOf(restarted, "interest=gigs")).toEqual(["kept"]);
  expect(await site.run(["feed", "--interest", "gigs", "--print", "text"])).toContain("Adele tickets tonight");
});

test("interests are carried by export and import, and a newer one is refused", async () => {
  const [site, other] = [deploy(), deploy()];
  const file = join(scratch(), "backup.gz");
  await site.run(["catalog", "load", SAMPLE.catalog]);
  await site.run(["interest", "save", "tournée", '"front row"', "--entity", "adele", "--rollup", "--days", "7"]);
  await site.run(["interest", "save", "gone"]);
  await site.run(["interest", "remove", "gone"]);
  await site.run(["export", file]);
  await other.run(["import", file]);
  expect(await other.run(["interest", "list"])).toMatch(/^name.*\ntournée +"front row" +artist:adele +true +7\n$/);

  await inRedis(other, (store) =>
    store.run((redis) => redis.hset(store.key("interests"), "new", '{"format":2,"name":"new"}')),
  );
  await expect(other.run(["interest", "list"])).rejects.toThrow("upgrade");
});
